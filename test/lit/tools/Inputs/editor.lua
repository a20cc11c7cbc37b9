-- Uses the language server as a person would, through Neovim's own client, on Inputs/shapes.

local function expect(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error("expected " .. vim.inspect(expected) .. ", but got " .. vim.inspect(actual), 2)
  end
end

local function await(what, condition)
  if not vim.wait(60000, condition, 5) then error("timed out waiting for " .. what, 2) end
end

local function lines(buffer) return vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true) end

local function set_line(number, text) vim.api.nvim_buf_set_lines(0, number - 1, number, true, { text }) end

local function go_to(line, text)
  vim.api.nvim_win_set_cursor(0, { line, lines()[line]:find(text, 1, true) - 1 })
end

local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))
  return answer.result, answer.error or answer.err
end

local function field_of_each(items, field)
  return vim.tbl_map(function(item) return item[field] end, items)
end

local function await_codes(buffer, codes)
  await(vim.inspect(codes), function()
    return vim.deep_equal(field_of_each(vim.diagnostic.get(buffer), "code"), codes)
  end)
end

local function text_at(location)
  local buffer = vim.uri_to_bufnr(location.uri)
  vim.fn.bufload(buffer)
  local line = lines(buffer)[location.range.start.line + 1]
  local function byte(position) return vim.str_byteindex(line, position.character, true) end
  return line:sub(byte(location.range.start) + 1, byte(location.range["end"]))
end

local function reading()
  go_to(9, "announce")
  expect(ask("hover").contents.value,
    "```plasma\nfunc announce(text : String) uses IO\n```\n\nFrom `Geometry`\n\nSays it aloud.")
  -- These come after a character that takes two UTF-16 units.
  go_to(9, "corner")
  expect(ask("hover").contents.value, "```plasma\nvar corner : Geometry.Point\n```")
  go_to(9, "+ corner")
  expect(ask("hover").contents.value, "```plasma\nInt\n```")
  go_to(9, "größe")
  expect(vim.tbl_map(text_at, ask("references", { context = { includeDeclaration = true } })),
    { "größe", "größe", "größe" })

  go_to(9, "x))")
  local field = ask("definition")
  expect({ field.uri:match("[^/]*$"), field.range.start.line, text_at(field) }, { "geometry.p", 6, "x" })
  expect(#ask("references", { context = { includeDeclaration = false } }), 3)
  go_to(9, "show")
  expect(text_at(ask("definition")), "show")

  expect(field_of_each(ask("documentSymbol"), "name"), { "main" })
end

local function typing()
  local line = lines()[10]
  local function type_line(text)
    set_line(10, text .. " ")
    vim.api.nvim_win_set_cursor(0, { 10, #text })
  end
  type_line("    var more = Geometry.")
  expect(field_of_each(ask("completion"), "label"),
    { "Shape", "Square", "Box", "Point", "Point", "area", "scale", "announce" })
  type_line("    var more = corner.")
  expect(field_of_each(ask("completion"), "label"), { "x", "y" })
  type_line("    var more = co")
  expect(vim.list_slice(field_of_each(ask("completion"), "label"), 1, 3), { "corner", "größe", "main" })

  type_line("    var more = Geometry.scale(Geometry.Point(1, 2),")
  local help = ask("signatureHelp")
  local signature = help.signatures[1]
  local from, to = unpack(signature.parameters[help.activeParameter + 1].label)
  expect(signature.label:sub(from + 1, to), "factor : Int")
  set_line(10, line)
end

local function mending()
  local line = lines()[9]
  set_line(9, (line:gsub("corner", "cornre")))
  await_codes(0, { "E0201" })
  expect(vim.diagnostic.get(0)[1].col, line:find("corner") - 1)
  go_to(9, "cornre")
  local actions = ask("codeAction", vim.lsp.util.make_range_params(0, "utf-16"))
  expect(field_of_each(actions, "title"), { "Change to `corner`" })
  vim.lsp.util.apply_workspace_edit(actions[1].edit, "utf-16")
  expect(lines()[9], line)
  await_codes(0, {})

  local before = lines()
  set_line(9, (line:gsub(" %+ ", "+")))
  vim.lsp.util.apply_text_edits(ask("formatting"), vim.api.nvim_get_current_buf(), "utf-16")
  expect(lines(), before)
end

-- An edit that is not saved breaks another module.
local function across_modules()
  local main = vim.api.nvim_get_current_buf()
  vim.cmd("hide edit geometry.p")
  local line = lines()[11]
  set_line(11, (line:gsub("area", "size")))
  await("an error in main.p", function() return #vim.diagnostic.get(main) == 1 end)
  set_line(11, line)
  await_codes(main, {})

  go_to(11, "area")
  local _, refusal = ask("rename", { newName = "scale" })
  assert(refusal.message:find("cannot rename `area` to `scale`"))
  vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "fläche" }), "utf-16")
  go_to(7, "x :")
  vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "across" }), "utf-16")
  vim.cmd("silent wall")
end

local succeeded, fault = pcall(function()
  vim.cmd("edit main.p")
  await("the server", function() return #vim.lsp.get_active_clients() > 0 end)
  reading()
  typing()
  mending()
  across_modules()
end)
if not succeeded then io.stderr:write(fault, "\n") end
vim.cmd(succeeded and "qall!" or "cquit")
