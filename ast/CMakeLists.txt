plasma_library(ast)
find_library(UTF8PROC_LIBRARY NAMES libutf8proc.a utf8proc REQUIRED)
target_link_libraries(plasma_ast PUBLIC Boost::headers fmt::fmt Threads::Threads ${UTF8PROC_LIBRARY})
