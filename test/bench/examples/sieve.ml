let sieve limit =
  let is_prime = Array.make (limit + 1) true in
  for n = 2 to int_of_float (sqrt (float limit)) do
    if is_prime.(n) then
      for factor = n to limit / n do
        is_prime.(n * factor) <- false
      done
  done;
  is_prime

let () =
  let limit = int_of_string Sys.argv.(1) in
  let is_prime = sieve limit in
  let count = ref 0 in
  for n = 2 to limit do
    if is_prime.(n) then incr count
  done;
  Printf.printf "Primes up to %d: %d\n" limit !count
