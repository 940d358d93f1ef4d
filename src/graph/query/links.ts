/** Walks over Babylon's graphs. Each visits a block once and keeps its own stack, whatever the graph's shape. */
import type { NodeMaterialTeleportOutBlock } from "@babylonjs/core/Materials/Node/Blocks/Teleport/teleportOutBlock.pure.js";
import { fragmentOutputsOf, vertexOutputsOf } from "../../babylon/nodeMaterial.js";
import type { Block, InputBlock, NodeMaterial, Port, SystemValue } from "../../babylon/types.js";
import type { Declaration } from "../define/declaration.js";

export const isA = (block: Block, ...classNames: string[]): boolean => classNames.includes(block.getClassName());

export const describe = (block: Block): string => `${block.getClassName()} ${JSON.stringify(block.name)}`;

/** The output that feeds a block's input, if any. Babylon ends some port names with a space. */
export function feedOf(block: Block, inputName: string): Port | undefined {
    return block.inputs.find((input) => input.name.trim() === inputName)?.connectedPoint ?? undefined;
}

/** The outputs that a block reads, through a teleport too. */
export function feedsOf(block: Block): Port[] {
    const reader = block.isTeleportOut ? (block as NodeMaterialTeleportOutBlock).entryPoint : block;
    const feeds: Port[] = [];
    for (const { connectedPoint } of reader?.inputs ?? []) if (connectedPoint) feeds.push(connectedPoint);
    return feeds;
}

/** The blocks that write a loop's state. */
export function writersOf(loop: Block): Block[] {
    return loop.getOutputByName("loopID")!.connectedBlocks.filter((block) => isA(block, "StorageWriteBlock"));
}

export const ownersOf = (block: Block): Block[] => feedsOf(block).map((feed) => feed.ownerBlock);

/** A block and all that it reads, sources first. */
export function upstream(root: Block, next: (block: Block) => Block[] = ownersOf): Block[] {
    const order: Block[] = [];
    const seen = new Set([root]);
    const stack = [{ block: root, waiting: next(root) }];
    while (stack.length) {
        const { block, waiting } = stack[stack.length - 1];
        const source = waiting.pop();
        if (!source) {
            order.push(block);
            stack.pop();
        } else if (!seen.has(source)) {
            seen.add(source);
            stack.push({ block: source, waiting: next(source) });
        }
    }
    return order;
}

/** Some blocks and everything that their values depend on, the bodies of loops included. */
export function dependencies(...roots: Block[]): Set<Block> {
    const found = new Set(roots);
    for (const block of found) {
        for (const feed of feedsOf(block)) found.add(feed.ownerBlock);
        if (block.isLoop) for (const writer of writersOf(block)) found.add(writer);
    }
    return found;
}

export const declarationOf = (block: Block): Declaration | undefined =>
    (block as { declaration?: Declaration }).declaration;

function relayedBy({ ownerBlock, name }: Port): Port | undefined {
    if (ownerBlock.isTeleportOut || isA(ownerBlock, "ElbowBlock")) return feedsOf(ownerBlock)[0];
    const input = declarationOf(ownerBlock)?.outputs[name].relays;
    return input ? feedOf(ownerBlock, input) : undefined;
}

/** The output that a wire really comes from, past elbows, teleports and the ends of a surface graph. */
export function origin(output: Port): Port {
    for (let source = relayedBy(output); source; source = relayedBy(source)) output = source;
    return output;
}

export function attributeOf(block: Block): string | undefined {
    return block.isInput && (block as InputBlock).isAttribute ? block.name : undefined;
}

export function systemValueOf(block: Block): SystemValue | undefined {
    return (block.isInput && (block as InputBlock).systemValue) || undefined;
}

/** Every block that the material's outputs read, attached yet or not. */
export function blocksOf(material: NodeMaterial): Block[] {
    return [...dependencies(...vertexOutputsOf(material), ...fragmentOutputsOf(material))];
}

/** Moves an input to another output. */
export function rewire(input: Port, output: Port): void {
    input.connectedPoint?.disconnectFrom(input);
    output.connectTo(input, true);
}
