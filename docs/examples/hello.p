module Hello

entrypoint
func main() uses IO -> Int {
    print!("Hello, world!\n")
    return 0
}
