module Main

import Geometry

entrypoint
func main() uses IO -> Int {
    var größe = Geometry.area(Geometry.Square(3))
    var corner = Geometry.scale(Geometry.Point(1, 2), größe)
    Geometry.announce!("😀é " ++ show(größe + corner.x))
    return 0
}
