// Moves the Sun and the four giant planets under gravity, and prints their energy before and after.
//
//     plasma run n_body.p -- 1000
module NBody

import Std.Array as Array
import Std.Float as Float
import Std.IO as IO
import Std.Mutable as Mutable
import Std.String as String

type Vector = Vector(x : Float, y : Float, z : Float)

func plus(a : Vector, b : Vector) -> Vector { return Vector(a.x + b.x, a.y + b.y, a.z + b.z) }

func minus(a : Vector, b : Vector) -> Vector { return Vector(a.x - b.x, a.y - b.y, a.z - b.z) }

func times(v : Vector, k : Float) -> Vector { return Vector(v.x * k, v.y * k, v.z * k) }

func square(v : Vector) -> Float { return v.x * v.x + v.y * v.y + v.z * v.z }

// The units are the year and the Earth's distance from the Sun. They make the gravitational
// constant 1 if the Sun has this mass.
type Body = Body(position : Vector, velocity : Vector, mass : Float)

const solar_mass : Float = 4.0 * Float.pi * Float.pi
const time_step : Float = 0.01

func planet(position : Vector, daily_motion : Vector, suns : Float) -> Body {
    return Body(position, times(daily_motion, 365.24), suns * solar_mass)
}

// The Sun moves so that the whole has no momentum.
func solar_system() -> Array(Body) {
    var planets = [:
        planet(
            Vector(4.841431442, -1.160320044, -0.103622044),
            Vector(1.660076643e-3, 7.699011184e-3, -6.904600170e-5),
            9.547919384e-4,
        ),
        planet(
            Vector(8.343366718, 4.124798564, -0.403523417),
            Vector(-2.767425107e-3, 4.998528012e-3, 2.304172976e-5),
            2.858859807e-4,
        ),
        planet(
            Vector(12.894369562, -15.111151402, -0.223307579),
            Vector(2.964601376e-3, 2.378471740e-3, -2.965895685e-5),
            4.366244043e-5,
        ),
        planet(
            Vector(15.379697115, -25.919314610, 0.179258773),
            Vector(2.680677725e-3, 1.628241700e-3, -9.515922545e-5),
            5.151389020e-5,
        ),
    :]
    var zero = Vector(0.0, 0.0, 0.0)
    var momentum = Array.fold(planets, zero, \sum, p -> plus(sum, times(p.velocity, p.mass)))
    return Array.append([: Body(zero, times(momentum, -1.0 / solar_mass), solar_mass) :], planets)
}

func simulate(bodies : Array(Body), steps : Int) uses Mutable.Memory -> Array(Body) {
    var positions = Mutable.from_array!(Array.map(bodies, \body -> body.position))
    var velocities = Mutable.from_array!(Array.map(bodies, \body -> body.velocity))
    var masses = Array.map(bodies, \body -> body.mass)
    for [_ <- 1..steps] {
        advance!(positions, velocities, masses)
    }
    return Array.build!(Array.length(bodies), \index -> {
        var position = Mutable.get!(positions, index)
        return Body(position, Mutable.get!(velocities, index), masses[index])
    })
}

// Each body meets those after it. It has then met all the others, so it can move.
func advance(
    positions : Mutable.Array(Vector),
    velocities : Mutable.Array(Vector),
    masses : Array(Float),
) uses Mutable.Memory {
    for [var body <- 1..Array.length(masses)] {
        var position = Mutable.get!(positions, body)
        for [var other <- body + 1..Array.length(masses)] {
            accumulator before after initial Mutable.get!(velocities, body)
            var offset = minus(Mutable.get!(positions, other), position)
            var pull = time_step / (square(offset) * Float.sqrt(square(offset)))
            Mutable.update!(
                velocities,
                other,
                \v -> minus(v, times(times(offset, masses[body]), pull)),
            )
            after = plus(before, times(times(offset, masses[other]), pull))
            output velocity = value of after
        }
        Mutable.set!(velocities, body, velocity)
        Mutable.set!(positions, body, plus(position, times(velocity, time_step)))
    }
}

func energy(bodies : Array(Body)) -> Float {
    for [var body <- bodies, var index <- 1..Array.length(bodies)] {
        for [var other <- bodies[1..index - 1]] {
            var distance = Float.sqrt(square(minus(body.position, other.position)))
            output potential = sum of body.mass * other.mass / distance
        }
        output total = sum of 0.5 * body.mass * square(body.velocity) - potential
    }
    return total
}

entrypoint
func main(arguments : List(String)) uses IO -> Int {
    match (String.to_int(String.join(arguments, " "))) {
        Some(var steps) if steps >= 0 -> {
            var start = solar_system()
            var end = simulate!(start, steps)
            IO.print_line!(Float.to_fixed(energy(start), 6))
            IO.print_line!(Float.to_fixed(energy(end), 6))
            return 0
        }
        _ -> {
            IO.print_error!("usage: n_body STEPS")
            return 1
        }
    }
}
