// Prints the declarations of a module.
#include <iostream>

#include "driver/semantic/semantic.h"
#include "driver/system/workers.h"

int main(int /*count*/, char** words) {
  plasma::driver::with_deep_stack([&] {
    plasma::semantic::Project project({});
    project.open({words[1]});
    const plasma::semantic::Module& module = *project.module_at(words[1]);
    for (const auto& entity : module.declarations()) {
      std::cout << module.describe(entity).signature << '\n';
    }
  });
}
