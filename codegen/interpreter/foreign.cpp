#include "codegen/interpreter/foreign.h"

#include <cstdlib>

#include <dlfcn.h>

#include "ast/base/containers.h"
#include "codegen/interpreter/messages.h"
#include "codegen/runtime/engine.h"

namespace plasma::interpreter {
namespace {

using pz::CType;

ffi_type* ffi_type_of(CType type) {
  return std::array{&ffi_type_sint64, &ffi_type_uint8,  &ffi_type_double, &ffi_type_pointer,
                    &ffi_type_sint32, &ffi_type_uint32, &ffi_type_uint32}[static_cast<int>(type)];
}

}  // namespace

ForeignFunction::ForeignFunction(const pz::Foreign& declaration, void* address)
    : declaration_(&declaration), address_(reinterpret_cast<void (*)()>(address)), interface_() {
  for (const CType type : declaration.params) params_.push_back(ffi_type_of(type));
  ffi_prep_cif(&interface_, FFI_DEFAULT_ABI, params_.size(),
               declaration.result ? ffi_type_of(*declaration.result) : &ffi_type_void,
               params_.data());
}

Bits ForeignFunction::call(const Bits* arguments) const {
  const std::vector<CType>& types = declaration_->params;
  SmallVector<Bits> values(arguments, arguments + types.size());
  SmallVector<void*> addresses;
  for (std::size_t index = 0; index < types.size(); ++index) {
    Bits& value = values[index];
    if (types[index] == CType::string)
      value = std::bit_cast<Bits>(runtime::plasma_to_c_string(value));
    addresses.push_back(&value);
  }

  Bits result = 0;  // libffi widens a narrow one.
  ffi_call(&interface_, address_, &result, addresses.data());
  if (declaration_->result == CType::boolean || declaration_->result == CType::flag) {
    result = to_bits(result != 0);
  }
  // The result may point into an argument.
  if (declaration_->result == CType::string) {
    result = runtime::plasma_from_c_string(std::bit_cast<const char*>(result));
  }
  for (std::size_t index = 0; index < types.size(); ++index) {
    if (types[index] == CType::string) std::free(std::bit_cast<void*>(values[index]));
  }
  return result;
}

Outcome<std::vector<ForeignFunction>> find_foreign_functions(
    const pz::Program& program, const std::vector<std::string>& libraries) {
  Outcome<std::vector<ForeignFunction>> found;
  std::vector<void*> handles;
  for (const std::string& library : libraries) {
    handles.push_back(dlopen(library.c_str(), RTLD_NOW));
    if (handles.back() == nullptr) {
      found.diagnostics.report({}, unloadable_library, dlerror());
      return found;
    }
  }
  handles.push_back(RTLD_DEFAULT);

  for (const pz::Foreign& foreign : program.all<pz::Foreign>()) {
    const std::string symbol(foreign.symbol.text());
    void* address = nullptr;
    for (void* handle : handles) {
      if (address == nullptr) address = dlsym(handle, symbol.c_str());
    }
    if (address == nullptr) found.diagnostics.report({}, missing_foreign, foreign.symbol);
    found.value.emplace_back(foreign, address);
  }
  return found;
}

}  // namespace plasma::interpreter
