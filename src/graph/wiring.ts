/** Makes stock blocks, wired in one expression. */
import { InputBlock } from "@babylonjs/core/Materials/Node/Blocks/Input/inputBlock.pure.js";
import { TransformBlock } from "@babylonjs/core/Materials/Node/Blocks/transformBlock.pure.js";
import { type Block, type Port, SystemValue } from "../babylon/types.js";

type PortNames<B> = { [K in keyof B]: B[K] extends Port ? K : never }[keyof B];

/** Connects outputs to a block's inputs, by name. An undefined output leaves its input as it is. */
export function wire<B extends Block>(block: B, feeds: { [K in PortNames<B>]?: Port }): B {
    for (const [name, feed] of Object.entries<Port | undefined>(feeds)) feed?.connectTo(block[name as keyof B] as Port);
    return block;
}

export function attribute(name: string): Port {
    return new InputBlock(name).setAsAttribute(name).output;
}

export function systemValue(value: SystemValue): Port {
    return new InputBlock(SystemValue[value]).setAsSystemValue(value).output;
}

/** A value that can be changed later through `material.getBlockByName(name).value`, with no recompile. */
export function uniform(name: string, value: unknown): Port {
    const input = new InputBlock(name);
    input.value = value;
    input.visibleInInspector = true;
    return input.output;
}

export function transformed(name: string, vector: Port, transform: Port): TransformBlock {
    return wire(new TransformBlock(name), { vector, transform });
}

export function transformedDirection(name: string, vector: Port, transform: Port): TransformBlock {
    return Object.assign(transformed(name, vector, transform), { complementW: 0 });
}
