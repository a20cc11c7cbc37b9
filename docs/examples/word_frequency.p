// Prints the ten commonest words in some files, whatever their case.
//
//     plasma run word_frequency.p -- FILE...
module WordFrequency

import Std.CodePoint as CodePoint
import Std.IO as IO
import Std.List as List
import Std.String as String
import Std.Table as Table

func count_words(paths : List(String)) uses IO -> Result(List((String, Int)), IO.Failure) {
    var counts = Table.make!()
    for [var path <- paths] {
        for [var line <- String.lines(IO.read_file!(path)?)] {
            for [var word <- String.runs(String.to_lower(line), CodePoint.is_letter)] {
                Table.update!(counts, word, 0, \count -> count + 1)
            }
        }
    }
    return Ok(Table.to_list!(counts))
}

entrypoint
func main(paths : List(String)) uses IO -> Int {
    if (List.is_empty(paths)) {
        IO.print_error!("usage: word_frequency FILE...")
        return 1
    }
    match (count_words!(paths)) {
        Ok(var counts) -> {
            var ranked = List.sort_by(counts, \(var word, var count) -> (-count, word))
            for [(var word, var count) <- List.take(ranked, 10)] {
                IO.print_line!(String.pad_start(show(count), 8, " ") ++ " " ++ word)
            }
            return 0
        }
        Error(var failure) -> {
            IO.print_error!(failure.message)
            return 1
        }
    }
}
