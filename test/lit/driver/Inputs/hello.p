module Hello

entrypoint
func main() uses IO -> Int {
    print!("Hello\n")
    return 0
}
