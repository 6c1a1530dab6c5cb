// Prints, as JSON, what the given scripts and pages use that one of our oldest browsers lacks.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import ts from "typescript";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
// The oldest that Pyodide runs on.
const OLDEST = { chrome: 112, chrome_android: 112, firefox: 112, safari: 16.4, safari_ios: 16.4 };
const OWNERS = { ...data.javascript.builtins, ...data.api };
const uses = [];

function lacking(feature) {
  const isPlain = (support) => !(support.flags || support.prefix || support.alternative_name ||
    (support.partial_implementation && /iPad/.test(support.notes)));
  function has(browser, version) {
    const history = [feature.__compat.support[browser]].flat().filter(isPlain);
    const since = history.map(({ version_added }) => parseFloat(String(version_added).replace("≤", "")));
    return since.some((added) => added <= version) && history.some((each) => !each.version_removed);
  }
  return Object.keys(OLDEST).filter((browser) => !has(browser, OLDEST[browser]));
}

// Where a name may mean several things, it is enough that one of them is everywhere.
function note(file, name, features) {
  const lacks = features.filter((feature) => feature?.__compat).map(lacking);
  if (lacks.length) uses.push({ file: basename(file), name, lacking: lacks.sort((a, b) => a.length - b.length)[0] });
}

const memberOf = (owner, name) => owner?.[name] ?? owner?.[`${name}_static`];
const anywhere = (name) => Object.values(OWNERS).map((owner) => memberOf(owner, name));

function checkScripts(files, library) {
  const options = { allowJs: true, noEmit: true, target: ts.ScriptTarget.ESNext, types: [] };
  const program = ts.createProgram(files, { ...options, lib: ["lib.esnext.d.ts", library] });
  const checker = program.getTypeChecker();
  const isBuiltIn = (symbol) => symbol?.declarations?.some((d) => d.getSourceFile().isDeclarationFile);
  const ancestry = (type) => [type, ...(type.getBaseTypes?.() ?? type.types ?? []).flatMap(ancestry)];

  function checkMember(file, object, name) {
    const type = checker.getNonNullableType(checker.getTypeAtLocation(object));
    const symbol = type.getProperty(name);
    if ((symbol && !isBuiltIn(symbol)) || /dataset$/.test(object.getText())) return;
    if (object.getText() === "window") return note(file, name, [OWNERS[name] ?? OWNERS.Window[name]]);
    const names = [object.getText(), ...ancestry(type).map((each) => each.symbol?.name)];
    const owner = names.find((each) => memberOf(OWNERS[each], name));
    note(file, name, owner ? [memberOf(OWNERS[owner], name)] : anywhere(name));
  }

  for (const file of files) {
    (function visit(node) {
      if (ts.isPropertyAccessExpression(node)) {
        if (!/^(retro|pyxel|page$)/.test(node.expression.getText())) checkMember(file, node.expression, node.name.text);
      } else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
        const name = (node.propertyName ?? node.name).getText();
        if (!/^retro/.test(node.parent.parent.initializer?.getText())) checkMember(file, node.parent, name);
      } else if (ts.isIdentifier(node) && node.parent.name !== node && isBuiltIn(checker.getSymbolAtLocation(node))) {
        note(file, node.text, [OWNERS[node.text] ?? data.api.Window[node.text]]);
      } else if (ts.isStringLiteral(node) && (ts.isArrayLiteralExpression(node.parent) ||
          /addEventListener$/.test(node.parent.expression?.getText()))) {
        note(file, `${node.text} event`, anywhere(`${node.text}_event`));
      }
      ts.forEachChild(node, visit);
    })(program.getSourceFile(file));
  }
}

const files = process.argv.slice(2), scripts = files.filter((file) => file.endsWith(".js"));
checkScripts(scripts.filter((file) => !/worker/.test(file)), "lib.dom.d.ts");
checkScripts(scripts.filter((file) => /worker/.test(file)), "lib.webworker.d.ts");
for (const file of files.filter((each) => each.endsWith(".html"))) {
  for (const [, name] of readFileSync(file, "utf8").matchAll(/[{;]\s*([a-z][a-z-]+):/g)) {
    note(file, `${name} style`, [data.css.properties[name]]);
  }
}
console.log(JSON.stringify(uses));
