// The primitives: those that are open, in line, and the rest as calls to the runtime.
#include "codegen/llvm/procedure.h"

namespace plasma::llvm {
namespace {

using core::PrimitiveId;

// The instruction for a primitive that needs just one, in terms of its operands.
std::string_view instruction_for(PrimitiveId id) {
  // clang-format off
  switch (id) {
    case PrimitiveId::int_add:      return "add i64 {}, {}";
    case PrimitiveId::int_sub:      return "sub i64 {}, {}";
    case PrimitiveId::int_mul:      return "mul i64 {}, {}";
    case PrimitiveId::int_minus:    return "sub i64 0, {}";
    case PrimitiveId::int_and:      return "and i64 {}, {}";
    case PrimitiveId::int_or:       return "or i64 {}, {}";
    case PrimitiveId::int_xor:      return "xor i64 {}, {}";
    case PrimitiveId::int_comp:     return "xor i64 {}, -1";
    case PrimitiveId::int_lshift:   return "shl i64 {}, {}";
    case PrimitiveId::int_rshift:   return "lshr i64 {}, {}";
    case PrimitiveId::int_ashift:   return "ashr i64 {}, {}";
    case PrimitiveId::int_lt:       return "icmp slt i64 {}, {}";
    case PrimitiveId::int_gt:       return "icmp sgt i64 {}, {}";
    case PrimitiveId::int_lteq:     return "icmp sle i64 {}, {}";
    case PrimitiveId::int_gteq:     return "icmp sge i64 {}, {}";
    case PrimitiveId::int_eq:       return "icmp eq i64 {}, {}";
    case PrimitiveId::int_neq:      return "icmp ne i64 {}, {}";
    case PrimitiveId::int_to_small: return "trunc i64 {} to i32";
    case PrimitiveId::int_to_float: return "sitofp i64 {} to double";
    case PrimitiveId::bool_not:     return "xor i32 {}, 1";
    case PrimitiveId::bool_and:     return "and i32 {}, {}";
    case PrimitiveId::bool_or:      return "or i32 {}, {}";
    case PrimitiveId::small_eq:     return "icmp eq i32 {}, {}";
    case PrimitiveId::small_to_int: return "zext i32 {} to i64";
    case PrimitiveId::ref_same:     return "icmp eq i32 {}, {}";
    case PrimitiveId::float_add:    return "fadd double {}, {}";
    case PrimitiveId::float_sub:    return "fsub double {}, {}";
    case PrimitiveId::float_mul:    return "fmul double {}, {}";
    case PrimitiveId::float_div:    return "fdiv double {}, {}";
    case PrimitiveId::float_minus:  return "fneg double {}";
    case PrimitiveId::float_abs:    return "call double @llvm.fabs.f64(double {})";
    case PrimitiveId::float_sqrt:   return "call double @llvm.sqrt.f64(double {})";
    case PrimitiveId::float_lt:     return "fcmp olt double {}, {}";
    case PrimitiveId::float_gt:     return "fcmp ogt double {}, {}";
    case PrimitiveId::float_lteq:   return "fcmp ole double {}, {}";
    case PrimitiveId::float_gteq:   return "fcmp oge double {}, {}";
    case PrimitiveId::float_eq:     return "fcmp oeq double {}, {}";
    case PrimitiveId::float_neq:    return "fcmp une double {}, {}";
    case PrimitiveId::float_to_int: return "call i64 @llvm.fptosi.sat.i64.f64(double {})";
    default:                        return {};
  }
  // clang-format on
}

bool is_shift(PrimitiveId id) {
  return id == PrimitiveId::int_lshift || id == PrimitiveId::int_rshift ||
         id == PrimitiveId::int_ashift;
}

std::string runtime_symbol(PrimitiveId id) {
  return fmt::format("@plasma_{}", core::info(id).name);
}

// What a call may do, as far as the program can tell. Flattening a string changes only the inside
// of a rope, which no code of a procedure reads.
std::string_view attributes_of(const core::PrimitiveInfo& primitive) {
  if (primitive.effect == core::Effect::stops) return "noreturn cold";
  const bool is_arithmetic = primitive.effect == core::Effect::pure &&
                             primitive.form == core::Form::call &&
                             primitive.signature.find('r') == std::string_view::npos;
  return is_arithmetic ? "willreturn memory(none)" : "";
}

}  // namespace

void ProcedureWriter::write_runtime_call(PrimitiveId id, const pz::Instruction& instruction) {
  std::string arguments;
  if (id == PrimitiveId::array_make) {
    const pz::RegId element = body_[instruction.operands[1]];
    const pz::Kind kind = kind_of(element);
    Value bits = value_of(element);
    if (kind != pz::Kind::word) {
      bits = code_.let("{} {} {} to i64", kind == pz::Kind::real ? "bitcast" : "zext",
                       type_of(kind), bits);
    }
    arguments = fmt::format("{}, i64 {}, i32 {}", typed_list(instruction.operands.take(1)), bits,
                            layout::array_header(kind));
  } else {
    arguments = typed_list(instruction.operands);
  }
  write_c_call(runtime_symbol(id), instruction, arguments, attributes_of(core::info(id)));
}

Value ProcedureWriter::open_primitive(PrimitiveId id, const pz::Instruction& instruction) {
  const auto operand = [&](std::size_t index) { return body_[instruction.operands[index]]; };
  std::vector<Value> values = values_of(instruction.operands);
  if (const std::string_view format = instruction_for(id); !format.empty()) {
    if (is_shift(id)) values[1] = code_.let("and i64 {}, 63", values[1]);
    Value result = code_.let(fmt::runtime(format), values.front(), values.back());
    if (!format.starts_with("icmp") && !format.starts_with("fcmp")) return result;
    latest_test_ = {code_.let("zext i1 {} to i32", result), result};
    return latest_test_.first;
  }

  const auto ask_runtime = [&] {
    return call_c(runtime_symbol(id), type_of(kind_of(instruction.results[0])),
                  typed_list(instruction.operands),
                  id == PrimitiveId::string_flat ? "" : "willreturn memory(read)");
  };
  const auto is_ascii = [&](const Value& byte) { return code_.let("icmp sge i8 {}, 0", byte); };
  switch (id) {
    case PrimitiveId::int_div:
    case PrimitiveId::int_mod:
      return divide(id == PrimitiveId::int_mod, operand(0), operand(1));
    case PrimitiveId::string_size:
    case PrimitiveId::array_length:
      return length_of(operand(0));
    case PrimitiveId::string_flat:
      return choose(
          code_.let("icmp eq i32 {}, {}", load_field("i32", operand(0), 0), runtime::string_header),
          "i32", [&] { return values[0]; }, ask_runtime);
    case PrimitiveId::string_byte:
      return code_.let("zext i8 {} to i64", string_byte(operand(0), operand(1)));
    case PrimitiveId::string_decode: {
      const Value byte = string_byte(operand(0), operand(1));
      return choose(
          is_ascii(byte), "i32", [&] { return code_.let("zext i8 {} to i32", byte); }, ask_runtime);
    }
    case PrimitiveId::string_next:
      return choose(
          is_ascii(string_byte(operand(0), operand(1))), "i64",
          [&] { return code_.let("add i64 {}, 1", values[1]); }, ask_runtime);
    case PrimitiveId::array_get:
    case PrimitiveId::array_read:
    case PrimitiveId::array_get_part:
    case PrimitiveId::array_read_part: {
      const pz::Kind kind = kind_of(instruction.results[0]);
      const Value position = element_position(body_[instruction.operands]);
      return code_.let("load {}, ptr {}{}", type_of(kind),
                       element_address(operand(0), position, kind), in_element);
    }
    case PrimitiveId::array_write:
    case PrimitiveId::array_write_part:
      store_element(body_[instruction.operands]);
      return {};
    case PrimitiveId::array_freeze:
      return values[0];
    default:
      return ask_runtime();
  }
}

// LLVM leaves undefined both a division by 0 and that of the least number by -1.
Value ProcedureWriter::divide(bool wants_remainder, pz::RegId dividend, pz::RegId divisor) {
  const Value left = value_of(dividend);
  const Value right = value_of(divisor);
  const auto plainly = [&] {
    return code_.let("{} i64 {}, {}", wants_remainder ? "srem" : "sdiv", left, right);
  };
  if (liveness_.constant(divisor) != nullptr && right != "0" && right != "-1") return plainly();
  return choose(code_.let("icmp ugt i64 {}, 1", code_.let("add i64 {}, 1", right)), "i64", plainly,
                [&] {
                  fail_if(code_.let("icmp eq i64 {}, 0", right), "@plasma_fail_division", {});
                  return wants_remainder ? "0" : code_.let("sub i64 0, {}", left);
                });
}

Value ProcedureWriter::length_of(pz::RegId string_or_array) {
  return code_.let("zext i32 {} to i64", load_field("i32", string_or_array, runtime::length_cell));
}

Value ProcedureWriter::string_byte(pz::RegId flat, pz::RegId offset) {
  const Value bytes = address(cell_of(flat), runtime::contents_cell);
  return code_.let("load i8, ptr {}",
                   code_.let("getelementptr i8, ptr {}, i64 {}", bytes, value_of(offset)));
}

// `place` is an array and an index, and then perhaps a number of parts and one of them.
Value ProcedureWriter::element_position(std::span<const pz::RegId> place) {
  const Value index = value_of(place[1]);
  const Value length = length_of(place[0]);
  Value position = code_.let("sub i64 {}, 1", index);
  fail_if(code_.let("icmp uge i64 {}, {}", position, length), "@plasma_fail_index",
          fmt::format("i64 {}, i64 {}", index, length));
  if (place.size() == 2) return position;
  return code_.let("add i64 {}, {}", code_.let("mul i64 {}, {}", position, value_of(place[2])),
                   value_of(place[3]));
}

// As an offset from the contents, so that LLVM sees which elements are neighbours.
Value ProcedureWriter::element_address(pz::RegId array, const Value& position, pz::Kind element) {
  return code_.let("getelementptr {}, ptr {}, i64 {}", type_of(element),
                   address(cell_of(array), runtime::contents_cell), position);
}

void ProcedureWriter::store_element(std::span<const pz::RegId> operands) {
  const pz::RegId element = operands.back();
  const pz::Kind kind = kind_of(element);
  const Value position = element_position(operands.first(operands.size() - 1));
  if (kind == pz::Kind::ref) {
    const Value first = code_.let("add i64 {}, {}", cell_of(operands[0]), runtime::contents_cell);
    store(code_.let("add i64 {}, {}", first, position), element, in_element);
  } else {
    code_.line("store {} {}, ptr {}{}", type_of(kind), value_of(element),
               element_address(operands[0], position, kind), in_element);
  }
}

void ProcedureWriter::fail_if(const Value& condition, std::string_view symbol,
                              const std::string& arguments) {
  const std::string failure = code_.new_label("fail");
  const std::string after = code_.new_label("ok");
  code_.line("br i1 {}, label %{}, label %{}", condition, failure, after);
  code_.begin_block(failure);
  call_c(symbol, "void", arguments, "noreturn cold");
  code_.line("unreachable");
  code_.begin_block(after);
}

// Neither arm may collect, or use a reference that has not been fetched.
Value ProcedureWriter::choose(const Value& is_usual, std::string_view type,
                              const std::function<Value()>& usual,
                              const std::function<Value()>& rare) {
  const std::string if_usual = code_.new_label("usual");
  const std::string if_rare = code_.new_label("rare");
  const std::string after = code_.new_label("done");
  code_.line("br i1 {}, label %{}, label %{}{}", is_usual, if_usual, if_rare, usually);
  std::string choices;
  const auto arm = [&](const std::string& label, const std::function<Value()>& write) {
    code_.begin_block(label);
    const Value value = write();
    append_choice(choices, value, code_.cursor.label);
    code_.line("br label %{}", after);
  };
  arm(if_usual, usual);
  arm(if_rare, rare);
  code_.begin_block(after);
  return code_.let("phi {} {}", type, choices);
}

}  // namespace plasma::llvm
