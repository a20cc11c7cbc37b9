#include "driver/commands/commands.h"

int main(int count, char** words) { return plasma::driver::run_command({words, words + count}); }
