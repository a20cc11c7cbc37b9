# Writes OUTPUT, which defines a constant for each name among FILES: `doc_css` for `doc.css`. Files of
# the same name are joined.
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  string(MAKE_C_IDENTIFIER ${name} name)
  list(APPEND names ${name})
  file(READ ${path} text)
  string(APPEND text_of_${name} "${text}")
endforeach()
list(REMOVE_DUPLICATES names)

set(code "#include \"driver/tools/common/assets.h\"\nusing std::operator\"\"sv;\n")
foreach(name IN LISTS names)
  string(APPEND code "const std::string_view plasma::tools::assets::${name} = "
                     "R\"asset(${text_of_${name}})asset\"sv;\n")
endforeach()
file(WRITE ${OUTPUT} "${code}")
