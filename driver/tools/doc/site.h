// The reference pages of some modules. They need no server, and fetch nothing.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "driver/semantic/semantic.h"

namespace plasma::tools {

struct SiteFile {
  std::string name;  // Within the site's folder.
  std::string text;
};

struct SiteOptions {
  std::string title;
  bool shows_private = false;
};

// The modules have sources, and names that differ.
std::vector<SiteFile> make_site(std::span<const semantic::Module* const> modules,
                                const SiteOptions& options);

}  // namespace plasma::tools
