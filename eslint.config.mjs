import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

/** Imports point up this list, never down. */
const LAYERS = ["shader", "geometry", "babylon", "options", "graph", "scene", "blocks", "materials", "gltf", "editor"];

const INSIDES = "Babylon's private members, patches and shader text belong in src/babylon, behind a checked function.";

/** What Babylon documents for the authors of blocks and plugins, though the names begin with an underscore. */
const BLOCK_PROTOCOL =
    "buildBlock|deserialize|dumpCode|codeVariableName|inputs|outputs|setInitialTarget|emit[A-Z2]\\w*|getVaryingName|material|enable";

const insidesRule = [
    "error",
    ...[
        `MemberExpression[computed=false] > Identifier.property[name=/^_(?!(${BLOCK_PROTOCOL})$)/]`,
        "MemberExpression > Literal.property[value=/^_/]",
        "BinaryExpression[operator='in'] > Literal.left[value=/^_/]",
        "ObjectPattern > Property > Identifier.key[name=/^_/]",
        "Property[key.name='replaceStrings']",
        "CallExpression[callee.property.name=/^replace(All)?$/][callee.object.property.name=/^(compilationString|vertex|fragment)$/]",
    ].map((selector) => ({ selector, message: INSIDES })),
];

const layerRules = LAYERS.map((layer, i) => {
    const forbidden = [...LAYERS.slice(i + 1).map((later) => `**/${later}/**`), ...(i < 2 ? ["@babylonjs/**"] : [])];
    const patterns = forbidden.length
        ? [{ group: [...forbidden, ...(i < 2 ? [] : ["!@babylonjs/**"])], caseSensitive: true }]
        : [];
    if (layer !== "babylon")
        patterns.push({ group: ["**/babylon/checked.js", "**/babylon/patch.js"], message: INSIDES });
    return { files: [`src/${layer}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
});

export default typescript.config(
    { ignores: ["dist", "site", ".cache"] },
    js.configs.recommended,
    typescript.configs.recommended,
    {
        languageOptions: {
            globals: {
                ...globals.browser,
                ...globals.node,
                ...globals.mocha,
                BABYLON: "readonly",
                SurfaceBlocks: "readonly",
                NODEEDITOR: "readonly",
            },
        },
        rules: {
            "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
        },
    },
    { files: ["**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
    {
        files: ["src/**"],
        rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
    },
    layerRules,
    { files: ["src/**"], ignores: ["src/babylon/**"], rules: { "no-restricted-syntax": insidesRule } },
);
