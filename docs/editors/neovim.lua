-- Plasma for Neovim. Copy this file to ~/.config/nvim/plugin/plasma.lua.

vim.cmd("autocmd BufRead,BufNewFile *.p set filetype=plasma")

-- One server finds the project of each file for itself.
local client
local start = vim.lsp.start or vim.lsp.start_client  -- Neovim 0.7 has only the second.

vim.api.nvim_create_autocmd("FileType", {
  pattern = "plasma",
  callback = function(event)
    client = client or start({
      name = "plasma",
      cmd = { "plasma", "lsp" },
      on_exit = function() client = nil end,
    })
    vim.lsp.buf_attach_client(event.buf, client)

    local options = vim.bo[event.buf]
    options.commentstring = "// %s"
    options.expandtab = true
    options.shiftwidth = 4
    options.omnifunc = "v:lua.vim.lsp.omnifunc"
    for keys, action in pairs({
      K = "hover",
      gd = "definition",
      gO = "document_symbol",
      gra = "code_action",
      grn = "rename",
      grr = "references",
    }) do
      vim.keymap.set("n", keys, vim.lsp.buf[action], { buffer = event.buf })
    end
    vim.keymap.set("i", "<C-s>", vim.lsp.buf.signature_help, { buffer = event.buf })
  end,
})
