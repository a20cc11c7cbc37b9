// Embeds the file that precompile.cpp writes.
#include "driver/coordinator/library.h"

asm(".pushsection .rodata\n"
    "plasma_image_begin: .incbin \"" PLASMA_LIBRARY_IMAGE
    "\"\n"
    "plasma_image_end:\n"
    ".popsection");

extern "C" [[gnu::visibility("hidden")]] const char plasma_image_begin[], plasma_image_end[];

std::string_view plasma::driver::library_image() { return {plasma_image_begin, plasma_image_end}; }
