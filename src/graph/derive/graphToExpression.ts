import type { LoopBlock } from "@babylonjs/core/Materials/Node/Blocks/loopBlock.pure.js";
import { repeat } from "../../shader/control.js";
import { isVec, type Value, type Vec } from "../../shader/maths.js";
import { componentSuffix, varies } from "../../shader/node.js";
import type { Printer } from "../../shader/printer.js";
import { type Block, type Port, widthOf } from "../../babylon/types.js";
import { DeclaredBlock } from "../define/declaredBlock.js";
import { describe, feedOf, feedsOf, isA, ownersOf, upstream, writersOf } from "../query/links.js";
import type { Stage } from "../emit/stage.js";
import { GIVEN, refusal } from "./coverage.js";
import { FORMULAS, type Results, withoutDerivative } from "./formulas.js";
import { vertexValueOf } from "./graphInputs.js";
import { reemitted } from "./reemit.js";

/** Babylon takes seconds to build a graph of this size, and its time grows with the square. */
export const MAX_BLOCKS = 5000;

const isGiven = (block: Block): boolean => GIVEN.includes(block.getClassName());
const asVec = (value: Value): Vec => (isVec(value) ? value : [value]);

/** Turns the graph upstream of a port into one expression of the mesh's attributes and the material's uniforms. */
export class GraphToExpression {
    /** In the vertex shader it knows the variables that Babylon has written, so only derivatives are new work. */
    readonly printer: Printer;
    private readonly values = new Map<Port, Vec>();
    private readonly lifted = new Set<Block>();

    static of(stage: Stage): GraphToExpression {
        return stage.build.once(`expressions in ${stage.state.target}`, () => new GraphToExpression(stage));
    }

    /** `outer` is given for a loop's body, whose variables are gone once the loop ends. */
    private constructor(
        readonly stage: Stage,
        private readonly outer?: GraphToExpression,
    ) {
        this.printer = stage.printer();
    }

    valueOf(output: Port): Vec {
        if (!this.has(output.ownerBlock)) this.liftThrough(output.ownerBlock);
        const value = this.find(output);
        if (!value)
            throw new Error(
                `cannot take a slope through the output "${output.name}" of ${describe(output.ownerBlock)}.`,
            );
        return value;
    }

    private has(block: Block): boolean {
        return this.lifted.has(block) || !!this.outer?.has(block);
    }

    private find(output: Port): Vec | undefined {
        return this.values.get(output) ?? this.outer?.find(output);
    }

    private liftThrough(last: Block): void {
        const blocks = upstream(last, (block) =>
            isGiven(block) ? [] : ownersOf(block).filter((source) => !this.has(source)),
        );
        if (blocks.length > MAX_BLOCKS)
            throw new Error(`${blocks.length} blocks feed its position, and the limit is ${MAX_BLOCKS}.`);
        for (const block of blocks) {
            const results = this.lift(block);
            block.outputs.forEach((output, i) => results[i] && this.remember(output, results[i]));
            this.lifted.add(block);
        }
    }

    private remember(output: Port, value: Vec): void {
        this.values.set(output, value);
        const { ownerBlock } = output;
        const isWritten =
            !this.outer &&
            !this.stage.isFragment &&
            output.hasEndpoints &&
            ownerBlock.buildId === this.stage.state.sharedData.buildId;
        // A given value already prints as its variable, and Babylon declares a texture's level for the fragment shader
        // only.
        if (!isWritten || isGiven(ownerBlock) || output.name === "level") return;
        if (value.length !== widthOf(output.type) || ownerBlock.isTeleportOut) return;
        value.forEach((scalar, i) =>
            this.printer.alias(scalar, output.associatedVariableName + componentSuffix(i, value.length)),
        );
    }

    /** The value of each of a block's outputs. */
    private lift(block: Block): (Vec | undefined)[] {
        const { stage } = this;
        const given = (): Vec[] => block.outputs.map((output) => vertexValueOf(output, stage));
        if (isGiven(block)) return given();
        if (block.isTeleportOut) return feedsOf(block).map((feed) => this.valueOf(feed));
        if (block.isLoop) return [this.loop(block as LoopBlock)];
        if (isA(block, "StorageReadBlock")) return [this.find(feedOf(block, "loopID")!.ownerBlock.outputs[0])];

        const missing = block.inputs.find((input) => !input.isOptional && !input.isConnected);
        if (missing) throw new Error(`the input "${missing.name}" of ${describe(block)} is not connected.`);
        const inputs = new Map<Port, Vec>();
        for (const input of block.inputs) {
            const feed = input.connectedPoint;
            // A port's type is looked up along its whole chain of sources, so it is asked for last.
            if (feed && (this.find(feed)?.length || widthOf(feed.type))) inputs.set(input, this.valueOf(feed));
        }
        const refused = refusal(block);
        if (refused && (this.outer || [...inputs.values()].flat().some(varies)))
            throw new Error(`cannot take a slope through ${describe(block)}: ${refused}.`);
        if (refused) return given();

        if (block instanceof DeclaredBlock) {
            const results = block.evaluate(stage, (input) => inputs.get(input)!);
            return block.outputs.map((output) => block.valueAt(output, results));
        }
        const formula = FORMULAS[block.getClassName()];
        if (formula) {
            const named: Record<string, Vec> = {};
            for (const [input, value] of inputs) named[input.name.trim()] = value;
            return byOutput(block, formula(named, block as never, stage));
        }
        const results = reemitted(block, stage, inputs);
        return isA(block, "RandomNumberBlock") ? [results[0].map(withoutDerivative)] : results;
    }

    private loop(loop: LoopBlock): Vec {
        const count = feedOf(loop, "iterations");
        return repeat(
            count ? this.valueOf(count)[0] : loop.iterations,
            this.valueOf(feedOf(loop, "input")!),
            (state, index) => {
                const body = new GraphToExpression(this.stage, this);
                body.lifted.add(loop);
                body.values.set(loop.output, state).set(loop.index, [index]);
                const written = writersOf(loop).flatMap((writer) => feedOf(writer, "value") ?? []);
                return written.length ? body.valueOf(written[written.length - 1]) : state;
            },
        );
    }
}

function byOutput(block: Block, results: Results): Vec[] {
    const isNamed = Object.getPrototypeOf(results) === Object.prototype;
    return isNamed
        ? block.outputs.map(({ name }) => asVec((results as Record<string, Value>)[name]))
        : [asVec(results as Value)];
}
