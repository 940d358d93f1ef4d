/** A formula as a file holds it: data, never code. */
import type { Setting } from "../../graph/define/settings.js";
import type { Vec } from "../../shader/maths.js";
import { components, Node } from "../../shader/node.js";
import { Printer } from "../../shader/printer.js";
import { type Recording, replay } from "../../shader/recording.js";

export const FORMULA_VERSION = 1;
/** Of the saved text. A formula of this length has some 100,000 steps. */
const MOST_CHARACTERS = 2 ** 21;

export interface SavedFormula extends Recording {
    readonly version: number;
    /** Their scalars are the recording's inputs, in order. */
    readonly values: readonly { readonly name: string; readonly width: number }[];
    /** A colour is made linear as it is read. */
    readonly images: readonly { readonly name: string; readonly isColor: boolean }[];
    readonly isColor: boolean;
}

const PORT_NAME = /^[a-z][A-Za-z0-9]{0,63}$/;

/** The formula as GLSL, with its ports' names for its inputs. It throws if the formula is damaged. */
export function textOf(formula: SavedFormula): string {
    let [text, names] = ["", 0];
    const printer = new Printer({ language: "glsl", write: (line) => (text += line), freshName: () => `t${names++}` });
    const inputs = formula.values.flatMap(({ name, width }) => components(new Node({ print: () => name }), width));
    const sample = (image: number, at: Vec): Vec =>
        components(
            new Node(
                {
                    print: (inner, uv) =>
                        inner.declare(4, `texture(${formula.images[image].name}, ${inner.construct(uv)})`),
                },
                at,
            ),
            4,
        );
    const result = printer.vector(replay(formula, inputs, sample));
    return `${text}output = ${result};`.replaceAll("float ", "");
}

function checked(value: unknown): SavedFormula {
    const text = JSON.stringify(value) ?? "null";
    if (text.length > MOST_CHARACTERS)
        throw new RangeError(`it has ${text.length} characters, and the limit is ${MOST_CHARACTERS}.`);
    const formula = JSON.parse(text) as SavedFormula;
    if (formula?.version > FORMULA_VERSION)
        throw new Error(`it is in version ${formula.version}. Update babylonjs-surface-blocks to open it.`);
    try {
        const names = [...formula.values, ...formula.images].map(({ name }) => name);
        if (formula.version !== FORMULA_VERSION) throw new TypeError("it has no version.");
        if (new Set(names).size < names.length || !names.every((name) => PORT_NAME.test(name)))
            throw new TypeError("its ports need plain, different names.");
        if (
            ![...formula.values.map(({ width }) => width), formula.results.length].every((width) =>
                [1, 2, 3, 4].includes(width),
            )
        ) {
            throw new TypeError("a port must have 1 to 4 numbers.");
        }
        textOf(formula);
        return formula;
    } catch (cause) {
        throw new Error(`it is damaged: ${(cause as Error).message}`, { cause });
    }
}

export const formulaSetting: Setting<SavedFormula> = {
    doc: "The steps, and the ports that they read.",
    typeName: "SavedFormula",
    shownDefault: "0",
    initial: () => ({ version: FORMULA_VERSION, values: [], images: [], isColor: false, steps: [], results: [0] }),
    read: checked,
};
