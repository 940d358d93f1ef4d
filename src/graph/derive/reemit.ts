import { writeCodeAgain } from "../../babylon/nodeMaterial.js";
import { stepped } from "../../shader/derivative.js";
import { abs, max, mul, type Vec } from "../../shader/maths.js";
import { components, Node } from "../../shader/node.js";
import type { Printer } from "../../shader/printer.js";
import { type Block, type Port, widthOf } from "../../babylon/types.js";
import type { Stage } from "../emit/stage.js";

/** A power of two adds exactly. This one suits features about a unit across, as Babylon's noises have. */
const STEP = 2 ** -8;
/** Far from the origin the step grows, to stay several float32 roundings wide. */
const RELATIVE_STEP = 2 ** -20;

/**
 * The outputs of a block whose formula we do not know. Their derivatives come from running its own code at stepped
 * inputs.
 */
export function reemitted(block: Block, stage: Stage, inputs: Map<Port, Vec>): Vec[] {
    const widths = block.outputs.map((output) => widthOf(output.type));
    const run = (scalars: Vec): Vec => {
        let names: string[] = [];
        const print = (printer: Printer, texts: string[]): string => {
            const variables = [...inputs].map(
                ([input, { length }]) =>
                    [input, printer.declare(length, printer.construct(texts.splice(0, length)))] as const,
            );
            names = block.outputs.map(() => printer.freshName());
            writeCodeAgain(block, stage.state, new Map(variables), names);
            return names[0];
        };
        const call = new Node({ print }, scalars);
        return widths.flatMap((width, i) => components(new Node({ print: () => names[i] }, [call]), width));
    };
    const scalars = [...inputs.values()].flat();
    const results = [...stepped(run, scalars, (i) => max(STEP, mul(abs(scalars[i]), RELATIVE_STEP)))];
    return widths.map((width) => results.splice(0, width));
}
