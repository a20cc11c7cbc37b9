let sieve limit =
  let is_prime = Bytes.make (limit + 1) '1' in
  for n = 2 to int_of_float (sqrt (float limit)) do
    if Bytes.get is_prime n = '1' then
      for factor = n to limit / n do
        Bytes.set is_prime (n * factor) '0'
      done
  done;
  is_prime

let () =
  let limit = int_of_string Sys.argv.(1) in
  let is_prime = sieve limit in
  let count = ref 0 in
  for n = 2 to limit do
    if Bytes.get is_prime n = '1' then incr count
  done;
  Printf.printf "Primes up to %d: %d\n" limit !count
