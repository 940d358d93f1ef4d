import { code, NOTICE, numbers, page, table } from "./markdown.mjs";
import { familyOf, PortType, typeOf } from "./source.mjs";

const FAMILIES = {
    normals: "Normal maps",
    height: "Height blending",
    vertex: "Moved vertices",
    anisotropy: "Anisotropy",
    shading: "Lighting",
    surface: "The ends of a surface graph",
    formula: "Formulas",
    packing: "Packed meshes",
};

const INTRODUCTION = `# Block reference

Make a block with \`new SomeBlock(name)\`. It has one property for each port and each setting.

- An input of three or four components takes either number, as a vector or a colour. A missing fourth is 1.
- An output marked "Vector3 or Vector4" gives whichever its reader takes.
- An input that "connects itself" takes that data from the mesh, the camera or the graph when you leave it unwired.
- An image source is the \`source\` output of an \`ImageSourceBlock\` or a \`TextureBlock\`.`;

function typeText(port) {
    if (port.kind === "object") return code(port.supplier);
    if (port.kind === "image") return "image source";
    if (port.w !== undefined) return port.width === 1 ? `as ${code(port.like)}` : "Vector3 or Vector4";
    return [PortType[typeOf(port)], port.takesFloat && "Float", port.kind === "map" && "image source"]
        .filter(Boolean)
        .join(" or ");
}

function defaultText(port) {
    if (port.mesh) return `connects itself${port.isNeeded ? " if needed" : ""}`;
    return port.default ? numbers(port.default) : port.isOptional ? "optional" : "required";
}

function settingRow([key, { typeName, shownDefault, doc, control }]) {
    const members = control?.values?.every(Number.isInteger)
        ? `: ${control.options.options.map(({ label }) => label).join(", ")}`
        : "";
    return [code(key), "setting", code(typeName) + members, shownDefault, doc];
}

function entry({ declaration: { name, summary, inputs, outputs, settings = {}, runs }, forms }) {
    const rows = [
        ...Object.entries(inputs).map(([key, port]) => [
            code(key),
            "input",
            typeText(port),
            defaultText(port),
            port.doc,
        ]),
        ...Object.entries(outputs).map(([key, port]) => [code(key), "output", typeText(port), "", port.doc]),
        ...Object.entries(settings).map(settingRow),
    ];
    const notes = [
        summary,
        runs && `It runs in the ${runs} shader.`,
        forms.length && "Also [a file for the hosted editor](../blocks/README.md).",
    ];
    return [`### ${name}`, notes.filter(Boolean).join(" "), table(["Name", "Is", "Type", "Default", "Meaning"], rows)];
}

export function reference(blocks) {
    const families = new Map(Object.keys(FAMILIES).map((family) => [family, []]));
    for (const block of blocks) {
        const family = familyOf(block.declaration.name);
        families.set(family, [...(families.get(family) ?? []), block]);
    }
    const sections = [...families].map(([family, members]) => ({ title: FAMILIES[family] ?? family, members }));
    const links = (members) =>
        members.map(({ declaration: { name } }) => `[${name}](#${name.toLowerCase()})`).join(", ");
    return page(
        NOTICE,
        INTRODUCTION,
        table(
            ["Job", "Blocks"],
            sections.map(({ title, members }) => [title, links(members)]),
        ),
        ...sections.flatMap(({ title, members }) => [`## ${title}`, ...members.flatMap(entry)]),
    );
}
