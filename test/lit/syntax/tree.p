// RUN: plasma dump ast %s | FileCheck %s --match-full-lines
module Sample.Tree
import Std.List as List
export opaque type Box('t) = Box(item : 't)
type alias Pair = (Int, func(Int) uses 'r -> Int)
resource Log from IO
func f(a : Int) observes Log -> (Int, Int) {
    var b, [_ | var c] = a.item, g!(a)[1]?
    for [var i <- 1..b] { output d = sum of i where i > 1 }
    match c { 1 | 2 as var e if b -> { return \x -> x with (item = 1), [: :] } }
}

// CHECK:      Module 1:1-{{[0-9]+}}:1
// CHECK-NEXT:   name: Identifier 2:8-2:14 name=Sample
// CHECK-NEXT:   name: Identifier 2:15-2:19 name=Tree
// CHECK-NEXT:   items: Import 3:1-3:24
// CHECK-NEXT:     name: Identifier 3:8-3:11 name=Std
// CHECK-NEXT:     name: Identifier 3:12-3:16 name=List
// CHECK-NEXT:     alias: Identifier 3:20-3:24 name=List
// CHECK-NEXT:   items: DataType 4:1-4:44 visibility=opaque
// CHECK-NEXT:     name: Identifier 4:20-4:23 name=Box
// CHECK-NEXT:     params: Identifier 4:25-4:26 name=t
// CHECK-NEXT:     constructors: Constructor 4:30-4:44
// CHECK-NEXT:       name: Identifier 4:30-4:33 name=Box
// CHECK-NEXT:       params: Parameter 4:34-4:43
// CHECK-NEXT:         name: Identifier 4:34-4:38 name=item
// CHECK-NEXT:         type: TypeVariable 4:41-4:43
// CHECK-NEXT:           name: Identifier 4:42-4:43 name=t
// CHECK-NEXT:   items: Alias 5:1-5:50
// CHECK-NEXT:     name: Identifier 5:12-5:16 name=Pair
// CHECK-NEXT:     type: TupleType 5:19-5:50
// CHECK-NEXT:       items: NamedType 5:20-5:23
// CHECK-NEXT:         name: Identifier 5:20-5:23 name=Int
// CHECK-NEXT:       items: FunctionType 5:25-5:49
// CHECK-NEXT:         params: NamedType 5:30-5:33
// CHECK-NEXT:           name: Identifier 5:30-5:33 name=Int
// CHECK-NEXT:         effects: Effect 5:40-5:42 access=uses is_variable=true
// CHECK-NEXT:           resource: Identifier 5:41-5:42 name=r
// CHECK-NEXT:         results: NamedType 5:46-5:49
// CHECK-NEXT:           name: Identifier 5:46-5:49 name=Int
// CHECK-NEXT:   items: Resource 6:1-6:21
// CHECK-NEXT:     name: Identifier 6:10-6:13 name=Log
// CHECK-NEXT:     parent: Identifier 6:19-6:21 name=IO
// CHECK-NEXT:   items: Function 7:1-11:2
// CHECK-NEXT:     name: Identifier 7:6-7:7 name=f
// CHECK-NEXT:     params: Parameter 7:8-7:15
// CHECK-NEXT:       name: Identifier 7:8-7:9 name=a
// CHECK-NEXT:       type: NamedType 7:12-7:15
// CHECK-NEXT:         name: Identifier 7:12-7:15 name=Int
// CHECK-NEXT:     effects: Effect 7:26-7:29 access=observes
// CHECK-NEXT:       resource: Identifier 7:26-7:29 name=Log
// CHECK-NEXT:     results: NamedType 7:34-7:37
// CHECK-NEXT:       name: Identifier 7:34-7:37 name=Int
// CHECK-NEXT:     results: NamedType 7:39-7:42
// CHECK-NEXT:       name: Identifier 7:39-7:42 name=Int
// CHECK-NEXT:     body: Block 7:44-11:2
// CHECK-NEXT:       statements: Assign 8:5-8:43
// CHECK-NEXT:         targets: Binding 8:5-8:10
// CHECK-NEXT:           name: Identifier 8:9-8:10 name=b
// CHECK-NEXT:         targets: ListPattern 8:12-8:23
// CHECK-NEXT:           items: Wildcard 8:13-8:14
// CHECK-NEXT:           rest: Binding 8:17-8:22
// CHECK-NEXT:             name: Identifier 8:21-8:22 name=c
// CHECK-NEXT:         values: Reference 8:26-8:32
// CHECK-NEXT:           name: Identifier 8:26-8:27 name=a
// CHECK-NEXT:           name: Identifier 8:28-8:32 name=item
// CHECK-NEXT:         values: Try 8:34-8:43
// CHECK-NEXT:           operand: Subscript 8:34-8:42
// CHECK-NEXT:             array: Call 8:34-8:39 has_bang=true
// CHECK-NEXT:               callee: Reference 8:34-8:35
// CHECK-NEXT:                 name: Identifier 8:34-8:35 name=g
// CHECK-NEXT:               arguments: Reference 8:37-8:38
// CHECK-NEXT:                 name: Identifier 8:37-8:38 name=a
// CHECK-NEXT:             first: IntLiteral 8:40-8:41 value=1
// CHECK-NEXT:       statements: For 9:5-9:60
// CHECK-NEXT:         inputs: LoopInput 9:10-9:23
// CHECK-NEXT:           item: Binding 9:10-9:15
// CHECK-NEXT:             name: Identifier 9:14-9:15 name=i
// CHECK-NEXT:           source: IntLiteral 9:19-9:20 value=1
// CHECK-NEXT:           last: Reference 9:22-9:23
// CHECK-NEXT:             name: Identifier 9:22-9:23 name=b
// CHECK-NEXT:         body: Block 9:25-9:60
// CHECK-NEXT:           statements: Output 9:27-9:58
// CHECK-NEXT:             name: Identifier 9:34-9:35 name=d
// CHECK-NEXT:             reduction: Identifier 9:38-9:41 name=sum
// CHECK-NEXT:             value: Reference 9:45-9:46
// CHECK-NEXT:               name: Identifier 9:45-9:46 name=i
// CHECK-NEXT:             condition: Chain 9:53-9:58
// CHECK-NEXT:               operands: Reference 9:53-9:54
// CHECK-NEXT:                 name: Identifier 9:53-9:54 name=i
// CHECK-NEXT:               operands: IntLiteral 9:57-9:58 value=1
// CHECK-NEXT:               operators: Operator 9:55-9:56 token=>
// CHECK-NEXT:       statements: MatchStmt 10:5-10:81
// CHECK-NEXT:         subject: Reference 10:11-10:12
// CHECK-NEXT:           name: Identifier 10:11-10:12 name=c
// CHECK-NEXT:         arms: Arm 10:15-10:79
// CHECK-NEXT:           pattern: AsPattern 10:15-10:29
// CHECK-NEXT:             inner: OrPattern 10:15-10:20
// CHECK-NEXT:               alternatives: IntLiteral 10:15-10:16 value=1
// CHECK-NEXT:               alternatives: IntLiteral 10:19-10:20 value=2
// CHECK-NEXT:             whole: Binding 10:24-10:29
// CHECK-NEXT:               name: Identifier 10:28-10:29 name=e
// CHECK-NEXT:           condition: Reference 10:33-10:34
// CHECK-NEXT:             name: Identifier 10:33-10:34 name=b
// CHECK-NEXT:           body: Block 10:38-10:79
// CHECK-NEXT:             statements: Return 10:40-10:77
// CHECK-NEXT:               values: Lambda 10:47-10:70
// CHECK-NEXT:                 params: Binding 10:48-10:49
// CHECK-NEXT:                   name: Identifier 10:48-10:49 name=x
// CHECK-NEXT:                 value: Update 10:53-10:70
// CHECK-NEXT:                   record: Reference 10:53-10:54
// CHECK-NEXT:                     name: Identifier 10:53-10:54 name=x
// CHECK-NEXT:                   changes: FieldValue 10:61-10:69
// CHECK-NEXT:                     field: Identifier 10:61-10:65 name=item
// CHECK-NEXT:                     value: IntLiteral 10:68-10:69 value=1
// CHECK-NEXT:               values: ArrayLiteral 10:72-10:77
