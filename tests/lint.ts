/** The project's own lint rule, for the source: `const [a, b] = [x, y]` hides two statements in one. */

const IS_TEST = /_test\.tsx?$/;
const TESTS = import.meta.dirname;

export default {
  name: "daybook",
  rules: {
    "one-variable-to-a-statement": {
      create(context) {
        if (IS_TEST.test(context.filename) || context.filename.startsWith(TESTS)) return {};
        function check(node, names, values) {
          const isList = values?.type === "ArrayExpression" &&
            values.elements.every((value) => value?.type !== "SpreadElement");
          if (names.type === "ArrayPattern" && isList) {
            context.report({ node, message: "Give each variable a statement of its own." });
          }
        }
        return {
          VariableDeclarator: (node) => check(node, node.id, node.init),
          AssignmentExpression: (node) => check(node, node.left, node.right),
        };
      },
    },
  },
};
