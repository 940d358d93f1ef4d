/** How many numbers each type of port holds. */
import { NodeMaterialBlockConnectionPointTypes as PortType } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js";

/** The port types that hold each number of scalars. */
export const TYPES_OF_WIDTH: Readonly<Record<number, readonly PortType[]>> = {
    1: [PortType.Float],
    2: [PortType.Vector2],
    3: [PortType.Vector3, PortType.Color3],
    4: [PortType.Vector4, PortType.Color4],
    16: [PortType.Matrix],
};

/** 0 for a type that holds no numbers. */
export function widthOf(type: PortType): number {
    return [1, 2, 3, 4, 16].find((width) => TYPES_OF_WIDTH[width].includes(type)) ?? 0;
}
