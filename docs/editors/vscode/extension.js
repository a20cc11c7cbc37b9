const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  client = new LanguageClient(
    "plasma",
    "Plasma",
    { command: workspace.getConfiguration("plasma").get("path"), args: ["lsp"] },
    {
      documentSelector: [{ language: "plasma" }],
      synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.{p,pzo}") },
    },
  );
  return client.start();
};

exports.deactivate = () => client?.stop();
