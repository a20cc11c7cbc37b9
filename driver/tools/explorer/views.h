// The columns of the page. The spans of their listings lie in the one source that it shows.
#pragma once

#include <span>
#include <string>

#include "ast/source/listing.h"
#include "driver/semantic/semantic.h"

namespace plasma::tools {

struct View {
  std::string_view name;
  std::string_view summary;
  std::string_view group;
  std::string_view notation;  // A view is compared with the one before it, if they share this.
  Listing listing;
};

// Each of these texts gives its lines' places in a way of its own, which is taken out of it.
Listing trace_pz(std::string_view text, const semantic::Module& module);
Listing trace_llvm(std::string_view text, const semantic::Module& module);
Listing trace_assembly(std::string_view text, const semantic::Module& module);

// Only the paragraphs that have something from the source.
Listing own_paragraphs(const Listing& listing);

std::string explorer_page(const semantic::Module& module, std::span<const View> views);

}  // namespace plasma::tools
