/** Babylon's connection points for declared ports. */
import { NodeMaterialConnectionPoint } from "@babylonjs/core/Materials/Node/nodeMaterialBlockConnectionPoint.js";
import { type Block, type Port, PortType, TYPES_OF_WIDTH } from "../babylon/types.js";
import type { PortDeclaration } from "./ports.js";

/** The types of value that an input takes. */
export function acceptedTypes({ width, takesFloat }: PortDeclaration): readonly PortType[] {
    const widths = [...(takesFloat ? [1] : []), ...(width === 3 || width === 4 ? [3, 4] : [width])];
    return widths.flatMap((taken) => TYPES_OF_WIDTH[taken] ?? []);
}

export function typeOf({ width, isColor }: PortDeclaration): PortType {
    return TYPES_OF_WIDTH[width]?.[isColor ? 1 : 0] ?? PortType.Object;
}

export function pointFor(name: string, owner: Block, port: PortDeclaration, direction: Port["direction"]): Port {
    const point = port.createPoint?.(name, owner, direction) ?? new NodeMaterialConnectionPoint(name, owner, direction);
    if (!direction) point.acceptedConnectionPointTypes = [...acceptedTypes(port)];
    return point;
}
