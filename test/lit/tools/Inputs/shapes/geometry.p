// Flat figures. See `area`.
module Geometry

// A figure on the plane.
export type Shape = Square(side : Int) | Box(width : Int, height : Int)

export type Point = Point(x : Int, y : Int)

// How much of the plane a `Shape` covers.
export
func area(shape : Shape) -> Int {
    return match (shape) {
        Square(var side) -> side * side
        Box(var width, var height) -> width * height
    }
}

export
func scale(point : Point, factor : Int) -> Point {
    return point with (x = point.x * factor, y = point.y * factor)
}

// Says it aloud.
export
func announce(text : String) uses IO {
    print!(text ++ ending())
}

func ending() -> String {
    return "\n"
}
