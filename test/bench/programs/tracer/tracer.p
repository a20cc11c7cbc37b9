// Traces rays among mirrored spheres, with vectors as records of floats.
// The size is the width and the height of the picture.
module Tracer

import Std.Float as Float
import Std.IO as IO
import Std.String as String

type Vector = Vector(x : Float, y : Float, z : Float)
type Sphere = Sphere(centre : Vector, radius : Float)
type Hit = Miss | Hit(distance : Float, sphere : Sphere)

func plus(a : Vector, b : Vector) -> Vector { return Vector(a.x + b.x, a.y + b.y, a.z + b.z) }
func minus(a : Vector, b : Vector) -> Vector { return Vector(a.x - b.x, a.y - b.y, a.z - b.z) }
func times(v : Vector, k : Float) -> Vector { return Vector(v.x * k, v.y * k, v.z * k) }
func dot(a : Vector, b : Vector) -> Float { return a.x * b.x + a.y * b.y + a.z * b.z }
func unit(v : Vector) -> Vector { return times(v, 1.0 / Float.sqrt(dot(v, v))) }

func nearer(best : Hit, origin : Vector, direction : Vector, sphere : Sphere) -> Hit {
    var offset = minus(sphere.centre, origin)
    var along = dot(offset, direction)
    var inside = sphere.radius * sphere.radius - dot(offset, offset) + along * along
    if (inside < 0.0) { return best }
    var distance = along - Float.sqrt(inside)
    return match (best) {
        _ if distance < 0.001 -> best
        Hit(var least, _) if least <= distance -> best
        _ -> Hit(distance, sphere)
    }
}

func nearest(scene : List(Sphere), origin : Vector, direction : Vector, best : Hit) -> Hit {
    return match (scene) {
        [] -> best
        [var sphere | var rest] ->
            nearest(rest, origin, direction, nearer(best, origin, direction, sphere))
    }
}

func brightness(scene : List(Sphere), origin : Vector, direction : Vector, bounces : Int) -> Float {
    match (nearest(scene, origin, direction, Miss)) {
        Hit(var distance, var sphere) if bounces > 0 -> {
            var point = plus(origin, times(direction, distance))
            var normal = unit(minus(point, sphere.centre))
            var mirrored = minus(direction, times(normal, 2.0 * dot(direction, normal)))
            return 0.2 * (1.0 + normal.y) + 0.6 * brightness(scene, point, mirrored, bounces - 1)
        }
        _ -> { return 0.5 * (1.0 + direction.y) }
    }
}

entrypoint
func main() uses IO -> Int {
    var size = read_size!()
    for [var n <- 0..24] {
        var centre = Vector(Float.from_int(n % 5 - 2), Float.from_int(n / 5 - 2),
            Float.from_int(4 + n % 3))
        output scene = list of Sphere(centre, 0.55)
    }
    var step = 1.0 / Float.from_int(size)
    for [var pixel <- 0..size * size - 1] {
        var direction = unit(Vector(Float.from_int(pixel % size) * step - 0.5,
            Float.from_int(pixel / size) * step - 0.5, 1.0))
        output light = sum of brightness(scene, Vector(0.0, 0.0, 0.0), direction, 4)
    }
    IO.print_line!($"brightness: {Float.to_fixed(light * step * step, 4)}")
    return 0
}

func read_size() uses IO -> Int {
    return match (String.to_int(String.trim(IO.read_input!()))) {
        Some(var size) -> size
        None -> 0
    }
}
