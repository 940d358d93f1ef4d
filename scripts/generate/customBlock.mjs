/** A block's maths as the JSON of Babylon's CustomBlock: one GLSL function of its inputs. */
import { numbers } from "./markdown.mjs";
import { components, Node, PortType, Printer, typeOf } from "./source.mjs";

/** What a plain function cannot have. Its message completes "It needs …". */
class NeedsPackage extends Error {}

const FEATURES = { uniforms: "uniforms of its own", build: "the rest of the graph", meshFlag: "facts about the mesh" };

/** Stands for the stage, so that the maths itself tells whether it needs one. */
const NO_STAGE = new Proxy(
    {},
    {
        get(_target, feature) {
            throw new NeedsPackage(FEATURES[feature] ?? "data from the mesh or the camera that no port carries");
        },
    },
);

/** A block with these settings, whose maths may not look at what is wired to it. */
function loneBlock(type, settings) {
    const block = Object.assign(new type(), settings);
    for (const input of block.inputs) Object.defineProperty(input, "connectedPoint", { get: () => NO_STAGE.build });
    return block;
}

/** An output that is as wide as one of the inputs has that input's declared width here. */
const fixedOutputs = ({ inputs, outputs }) =>
    Object.fromEntries(
        Object.entries(outputs).map(([name, port]) => [
            name,
            { ...port, width: inputs[port.like]?.width ?? port.width },
        ]),
    );

function checkPorts({ inputs, outputs }) {
    const kinds = Object.values({ ...inputs, ...outputs }).map(({ kind }) => kind);
    if (Object.values(outputs).some(({ relays }) => relays)) throw new NeedsPackage("the rest of the graph");
    if (kinds.includes("object")) throw new NeedsPackage("layers, which are handed from block to block");
    if (kinds.some((kind) => kind !== "value")) throw new NeedsPackage("images");
}

/** One set of settings for each member of each enum. The other settings keep their defaults. */
function variantsOf({ settings = {} }) {
    const enums = Object.entries(settings).filter(([, { control }]) => control?.values?.every(Number.isInteger));
    return enums.reduce(
        (variants, [key, { control }]) =>
            variants.flatMap(({ suffix, chosen }) =>
                control.values.map((value, i) => ({
                    suffix: suffix + control.options.options[i].label,
                    chosen: { ...chosen, [key]: value },
                })),
            ),
        [{ suffix: "", chosen: {} }],
    );
}

function functionOf(functionName, block) {
    const { inputs, maths } = block.declaration;
    const outputs = fixedOutputs(block.declaration);
    const body = [];
    let names = 0;
    const printer = new Printer({
        language: "glsl",
        write: (line) => body.push(`    ${line.trimEnd()}`),
        freshName: () => `t${names++}`,
    });
    // The prefixes keep names such as "input" and "distance" clear of GLSL's own.
    const values = Object.entries(inputs).map(([name, { width }]) => {
        const scalars = components(new Node({ print: () => `in_${name}` }), width);
        return [name, width === 1 ? scalars[0] : scalars];
    });
    const results = maths(Object.fromEntries(values), block, NO_STAGE);
    for (const [name, { width, w }] of Object.entries(outputs))
        printer.line(`out_${name} = ${printer.vector([results[name], w].flat().slice(0, width))};`);

    const parameters = [
        ...Object.entries(inputs).map(([name, { width }]) => `${printer.type(width)} in_${name}`),
        ...Object.entries(outputs).map(([name, { width }]) => `out ${printer.type(width)} out_${name}`),
    ];
    return [`void ${functionName}(${parameters.join(", ")}) {`, ...body, "}"];
}

function formOf(type, { suffix, chosen }) {
    const { name: className, summary, inputs, settings = {}, runs } = type.declaration;
    const name = className.replace(/Block$/, "") + suffix;
    const functionName = `surface${name}`;
    const parameters = (ports) =>
        Object.entries(ports).map(([port, declared]) => ({ name: port, type: PortType[typeOf(declared)] }));
    const usual = Object.entries(inputs).flatMap(([port, declared]) =>
        declared.default ? `${port} = ${numbers(declared.default)}` : [],
    );
    const fixed = Object.entries(settings).flatMap(([key, { shownDefault }]) =>
        key in chosen ? [] : `${key}: ${shownDefault}`,
    );
    const json = {
        name,
        comments: [
            summary,
            suffix && `This one is ${suffix}.`,
            "Wire every input.",
            usual.length && `Usual values: ${usual.join(", ")}.`,
        ]
            .filter(Boolean)
            .join(" "),
        target: { vertex: "Vertex", fragment: "Fragment" }[runs] ?? "Neutral",
        inParameters: parameters(inputs),
        outParameters: parameters(fixedOutputs(type.declaration)),
        functionName,
        code: functionOf(functionName, loneBlock(type, chosen)),
    };
    return { file: `${name}.json`, json, fixed };
}

/** The files that stand for a block, or none and what it `needs`. */
export function hostedFormsOf(type) {
    try {
        checkPorts(type.declaration);
        return { forms: variantsOf(type.declaration).map((variant) => formOf(type, variant)) };
    } catch (fault) {
        if (!(fault instanceof NeedsPackage)) throw fault;
        return { forms: [], needs: fault.message };
    }
}
