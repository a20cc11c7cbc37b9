type 'a heap = Empty | Node of int * int * 'a * 'a heap * 'a heap

let rank_of = function Empty -> 0 | Node (rank, _, _, _, _) -> rank

let node time item a b =
  if rank_of a >= rank_of b then Node (rank_of b + 1, time, item, a, b)
  else Node (rank_of a + 1, time, item, b, a)

let rec merge a b =
  match (a, b) with
  | Empty, _ -> b
  | _, Empty -> a
  | Node (_, s, x, al, ar), Node (_, t, y, bl, br) ->
      if s <= t then node s x al (merge ar b) else node t y bl (merge a br)

let insert heap time item = merge (Node (1, time, item, Empty, Empty)) heap
let next_random seed = seed * 48271 mod 2147483647

let rec fill count seed heap =
  if count = 0 then heap else fill (count - 1) (next_random seed) (insert heap (seed mod 100000) seed)

let rec simulate count heap sum =
  match heap with
  | Node (_, time, seed, left, right) when count > 0 ->
      let rest = insert (merge left right) (time + (seed mod 100000)) (next_random (seed + 1)) in
      simulate (count - 1) rest (((sum * 31) + time) mod 1000000007)
  | _ -> sum

let () = Printf.printf "checksum: %d\n" (simulate (read_int ()) (fill 10000 42 Empty) 0)
