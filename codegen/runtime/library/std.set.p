// Sorted sets. A member may be of any type that `compare` works on. Finding, adding and removing
// one take O(log n) time, and leave the old set as it was.
module Std.Set

import Std.List as List
import Std.Map as Map

// Sets with the same members are equal, however they were built.
export opaque type Set('t) = Set(members : Map.Map('t, Present))

type Present = Present

func show_Set(set : Set('t)) -> String { return $"Set.from_list({to_list(set)})" }

// The set with no members.
export func empty() -> Set('t) { return Set(Map.empty()) }

// The set of these items.
export func from_list(items : List('t)) -> Set('t) { return List.fold(items, empty(), insert) }

// The members, from the least.
export func to_list(set : Set('t)) -> List('t) { return Map.keys(set.members) }

// The number of members, in constant time.
export func size(set : Set('t)) -> Int { return Map.size(set.members) }

// Whether there are no members.
export func is_empty(set : Set('t)) -> Bool { return Map.is_empty(set.members) }

// Whether the item is a member.
export func contains(set : Set('t), item : 't) -> Bool { return Map.contains(set.members, item) }

// The least member.
export func first(set : Set('t)) -> Maybe('t) { return Some(Map.first(set.members)?.first) }

// The greatest member.
export func last(set : Set('t)) -> Maybe('t) { return Some(Map.last(set.members)?.first) }

// Makes the item a member.
export func insert(set : Set('t), item : 't) -> Set('t) {
    return Set(Map.insert(set.members, item, Present))
}

// Removes the item, if it is a member.
export func remove(set : Set('t), item : 't) -> Set('t) {
    return Set(Map.remove(set.members, item))
}

// Removes the least member, if there is one. With `first`, this makes a set a priority queue.
export func remove_first(set : Set('t)) -> Set('t) { return Set(Map.remove_first(set.members)) }

// The members of either set.
export func union(a : Set('t), b : Set('t)) -> Set('t) {
    return Set(Map.union(a.members, b.members, \_, _ -> Present))
}

// The members of both sets.
export func intersection(a : Set('t), b : Set('t)) -> Set('t) {
    return Set(Map.intersection(a.members, b.members))
}

// The members of `a` that are not in `b`.
export func difference(a : Set('t), b : Set('t)) -> Set('t) {
    return Set(Map.difference(a.members, b.members))
}

// Whether every member of `part` is in `whole`.
export func is_subset(part : Set('t), whole : Set('t)) -> Bool {
    return size(part) <= size(whole) and is_empty(difference(part, whole))
}

// Combines the members, from the least.
export func fold(set : Set('t), start : 's, step : func('s, 't) uses 'r -> 's) uses 'r -> 's {
    return Map.fold!(set.members, start, \state, item, _ -> step!(state, item))
}

// The set of what `change` gives for each member.
export func map(set : Set('a), change : func('a) uses 'r -> 'b) uses 'r -> Set('b) {
    return fold!(set, empty(), \changed, item -> insert(changed, change!(item)))
}

// The members that pass the test.
export func filter(set : Set('t), test : func('t) uses 'r -> Bool) uses 'r -> Set('t) {
    return Set(Map.filter!(set.members, \item, _ -> test!(item)))
}
