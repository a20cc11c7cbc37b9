// Counts the primes up to a limit, with the sieve of Eratosthenes.
//
//     plasma run sieve.p -- 1000000
module Sieve

import Std.Flags as Flags
import Std.IO as IO
import Std.Int as Int
import Std.Mutable as Mutable
import Std.String as String

func sieve(limit : Int) uses Mutable.Memory -> Flags.Flags {
    var is_prime = Flags.make!(limit, True)
    Flags.set!(is_prime, 1, False)
    for [var n <- 2..Int.sqrt(limit)] {
        if (Flags.get!(is_prime, n)) {
            for [var factor <- n..limit / n] {
                Flags.set!(is_prime, n * factor, False)
            }
        }
    }
    return is_prime
}

entrypoint
func main(arguments : List(String)) uses IO -> Int {
    match (String.to_int(String.join(arguments, " "))) {
        Some(var limit) if limit >= 2 -> {
            var is_prime = sieve!(limit)
            for [var n <- 2..limit] {
                output count = sum of 1 where Flags.get!(is_prime, n)
            }
            IO.print_line!($"Primes up to {limit}: {count}")
            return 0
        }
        _ -> {
            IO.print_error!("usage: sieve LIMIT, a whole number of 2 or more")
            return 1
        }
    }
}
