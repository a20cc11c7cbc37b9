#include <math.h>

#include "codegen/runtime/object.h"
