// daybook's extension for VS Code and its forks. It only reports: the app decides what is kept, and scrubs it.

const { watchEditing } = require("./editing.js");
const { watchProblems } = require("./problems.js");
const { watchTerminals } = require("./terminals.js");

exports.activate = ({ subscriptions }) => {
  subscriptions.push(...watchEditing(), ...watchTerminals(), ...watchProblems());
};
