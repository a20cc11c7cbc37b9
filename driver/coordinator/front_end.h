// Each kind of input is taken through the same three phases, by the front end for its file type.
#pragma once

#include <string_view>

#include "driver/coordinator/settings.h"
#include "driver/coordinator/unit.h"

namespace plasma::driver {

class FrontEnd {
 public:
  virtual ~FrontEnd() = default;

  // Reads the file, publishes its names and lists its imports.
  virtual void declare(Unit& unit, const Settings& settings) const = 0;
  // Publishes its interface. The names of its imports are published.
  virtual void publish_interface(Unit& /*unit*/, const Settings& /*settings*/) const {}
  // Gives its core. The interfaces of its imports are published.
  virtual void compile(Unit& /*unit*/, const Settings& /*settings*/) const {}
};

const FrontEnd& front_end_for(std::string_view path);

// For the front ends themselves.

const FrontEnd& source_front_end();

// Forgets what the unit held, and reads its file into `work.source`.
void start_afresh(Unit& unit, const Settings& settings);
// Publishes the interface of a compiled module, and takes its imports and provenance.
bool adopt(Unit& unit, Object object);
// Turns an adopted object into what the settings say to keep.
void unpack(Unit& unit, const Settings& settings);

}  // namespace plasma::driver
