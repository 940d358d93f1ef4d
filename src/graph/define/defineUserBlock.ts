import { refuseOperators, refuseScreenDerivatives } from "../../shader/misuse.js";
import type { Value } from "../../shader/maths.js";
import type { Declaration } from "./declaration.js";
import { type BlockClass, defineBlock } from "./defineBlock.js";
import type { Ports } from "./ports.js";
import type { Settings } from "./settings.js";

/**
 * Makes a block class of a declaration: its ports, its settings and its maths. The class runs in GLSL and WGSL, saves,
 * and has derivatives and bounds. Pass it to `registerBlocks` for it to load, clone and appear in the palette.
 */
export function defineUserBlock<I extends Ports, O extends Ports, S extends Settings = Settings>(
    declaration: Declaration<I, O, S>,
): BlockClass<I, O, S> {
    refuseOperators();
    return defineBlock({
        ...declaration,
        maths(inputs, block, stage) {
            const results = declaration.maths(inputs, block, stage);
            const wired = block.outputs.filter((output) => output.hasEndpoints);
            if (!stage.isFragment)
                refuseScreenDerivatives(wired.flatMap(({ name }) => (results[name] as Value | undefined) ?? []));
            return results;
        },
    });
}
