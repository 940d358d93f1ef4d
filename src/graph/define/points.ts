/** Babylon's connection points for declared ports. */
import {
    NodeMaterialConnectionPoint,
    NodeMaterialConnectionPointDirection as Direction,
} from "@babylonjs/core/Materials/Node/nodeMaterialBlockConnectionPoint.js";
import { type Block, type Port, PortType, TYPES_OF_WIDTH } from "../../babylon/types.js";
import { describe } from "../query/links.js";
import type { PortDeclaration } from "./ports.js";

/** The types of value that an input takes. */
export function acceptedTypes({ width, takesFloat }: PortDeclaration): readonly PortType[] {
    const widths = [...(takesFloat ? [1] : []), ...(width === 3 || width === 4 ? [3, 4] : [width])];
    return widths.flatMap((taken) => TYPES_OF_WIDTH[taken] ?? []);
}

export function typeOf({ width, isColor }: PortDeclaration): PortType {
    return TYPES_OF_WIDTH[width]?.[isColor ? 1 : 0] ?? PortType.Object;
}

export function pointFor(name: string, owner: Block, port: PortDeclaration, isOutput: boolean = false): Port {
    const direction = isOutput ? Direction.Output : Direction.Input;
    const point = port.createPoint?.(name, owner, direction) ?? new NodeMaterialConnectionPoint(name, owner, direction);
    if (!isOutput) point.acceptedConnectionPointTypes = [...acceptedTypes(port)];
    return point;
}

/** A saved file can hold a link that `connectTo` would refuse. */
export function checkFeed(input: Port, feed: Port, port: PortDeclaration): void {
    const types = acceptedTypes(port);
    if (types.includes(feed.type)) return;
    const takes = port.supplier ?? types.map((type) => PortType[type]).join(" or ");
    throw new Error(
        `the input "${input.name}" of ${describe(input.ownerBlock)} takes ${takes}, but ${describe(feed.ownerBlock)} gives it ${PortType[feed.type]}.`,
    );
}
