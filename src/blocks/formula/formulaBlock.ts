import { type Port, type Scene, TYPES_OF_WIDTH } from "../../babylon/types.js";
import type { Declaration } from "../../graph/define/declaration.js";
import { defineUserBlock } from "../../graph/define/defineUserBlock.js";
import type { Image } from "../../graph/emit/image.js";
import { describe } from "../../graph/query/links.js";
import { image } from "../../graph/define/objectPorts.js";
import { float, type PortDeclaration, vec2, vec3, vec4 } from "../../graph/define/ports.js";
import { change, type SavedBlock } from "../../graph/define/saving.js";
import { type Value, type Vec, xyz } from "../../shader/maths.js";
import { replay } from "../../shader/recording.js";
import { formulaSetting, type SavedFormula } from "./savedFormula.js";

const portOfWidth = (width: number, doc: string): PortDeclaration => [float, vec2, vec3, vec4][width - 1](doc);

function resultsOf(formula: SavedFormula, inputs: Record<string, unknown>): Vec {
    const sample = (index: number, at: Vec): Vec => {
        const { name, isColor } = formula.images[index];
        const source = inputs[name] as Image;
        const texel = source.sample(source.place(at));
        return isColor ? [...source.toLinear(xyz(texel)), texel[3]] : texel;
    };
    return replay(
        formula,
        formula.values.flatMap(({ name }) => inputs[name] as Value),
        sample,
    );
}

const Defined = defineUserBlock({
    name: "FormulaBlock",
    summary:
        "Maths that was written in code with `formula` or `computed`. It has an input for each thing that the maths reads.",
    inputs: {},
    outputs: { output: float("The result, of 1 to 4 numbers.") },
    settings: { formula: formulaSetting },
    carriesPosition: true,
    maths: (inputs, { formula }) => ({ output: resultsOf(formula, inputs) as never }),
});

export class FormulaBlock extends Defined {
    /** Each of these blocks has the ports of its own formula. */
    declare declaration: Declaration;

    constructor(name?: string) {
        super(name);
        Object.defineProperty(this, "formula", {
            get: () => this.settingValues.formula,
            set: (formula: SavedFormula) => this.take(formula),
        });
    }

    /** Babylon looks for the ports before the settings are loaded. */
    override _deserialize(saved: SavedBlock, scene: Scene, rootUrl: string): void {
        // So that an error names the block.
        this.name = (saved as { name?: string }).name ?? this.name;
        if (saved.formatVersion === 1 && saved.settings?.formula) this.take(saved.settings.formula as SavedFormula);
        super._deserialize(saved, scene, rootUrl);
    }

    private take(given: SavedFormula): void {
        if (this._inputs.length)
            throw new Error(`${describe(this)} already has a formula. Make a new block for another.`);
        change(this, "formula", given);
        const { values, images, results, isColor } = this.formula;
        const inputs = Object.fromEntries([
            ...values.map(({ name, width }) => [name, portOfWidth(width, "Read by the formula.")] as const),
            ...images.map(({ name }) => [name, image("Sampled by the formula.")] as const),
        ]);
        const taken = Object.keys(inputs).find((name) => name in this);
        if (taken) throw new Error(`${describe(this)}: its formula cannot have a port named "${taken}".`);

        const output = { ...Defined.declaration.outputs.output, width: results.length };
        this.declaration = { ...Defined.declaration, inputs, outputs: { output } };
        for (const name of Object.keys(inputs))
            Object.defineProperty(this, name, { value: this.addInput(name) satisfies Port });
        this.output.type = TYPES_OF_WIDTH[results.length].at(isColor ? -1 : 0)!;
    }
}
