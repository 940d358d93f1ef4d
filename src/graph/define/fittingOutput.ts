import {
    NodeMaterialConnectionPoint,
    type NodeMaterialConnectionPointCompatibilityStates as Compatibility,
    NodeMaterialConnectionPointDirection as Direction,
} from "@babylonjs/core/Materials/Node/nodeMaterialBlockConnectionPoint.js";
import type { Vec } from "../../shader/maths.js";
import { type Block, type Port, type PortType, TYPES_OF_WIDTH, widthOf } from "../../babylon/types.js";
import { describe, isA } from "../query/links.js";
import { type PortDeclaration, vec3, vec4 } from "./ports.js";

/**
 * Gives three components or four, whichever its readers take: Babylon's light blocks insist on four, its mesh gives
 * three.
 */
export class FittingOutput extends NodeMaterialConnectionPoint {
    /** Fixed by the first reader, and saved, because links are restored in another order than they were made. */
    width?: number;

    constructor(
        name: string,
        owner: Block,
        private readonly naturalWidth: () => number,
        private readonly isDirection: boolean,
    ) {
        super(name, owner, Direction.Output);
    }

    override get type(): PortType {
        return TYPES_OF_WIDTH[this.width ?? this.naturalWidth()][0];
    }

    override set type(_type: PortType) {}

    override checkCompatibilityState(input: Port): Compatibility {
        const before = this.width;
        this.fit(input);
        const state = super.checkCompatibilityState(input);
        this.width = before;
        return state;
    }

    override connectTo(input: Port, ignoreConstraints?: boolean): Port {
        if (ignoreConstraints || this.canConnectTo(input)) this.fit(input);
        else if (this.hasEndpoints && widthOf(input.innerType) === 4 && this.width === 3) {
            const readers = this.connectedBlocks.map(describe).join(", ");
            throw new Error(
                `${describe(this.ownerBlock)}: the output "${this.name}" gives three components to ${readers}, and ${describe(input.ownerBlock)} needs four. Wire that one first, or put a VectorMergerBlock before it.`,
            );
        }
        super.connectTo(input, ignoreConstraints);
        // As Babylon does for the mesh's own normal, or the translation would be added. Loading ignores constraints,
        // and keeps what was saved.
        if (this.isDirection && !ignoreConstraints && isA(input.ownerBlock, "TransformBlock"))
            Object.assign(input.ownerBlock, { complementW: 0 });
        return this;
    }

    override disconnectFrom(input: Port): Port {
        super.disconnectFrom(input);
        if (!this.hasEndpoints) this.width = undefined;
        return this;
    }

    private fit(input: Port): void {
        const wanted = widthOf(input.innerType);
        const takes = (reader: Port, type: PortType): boolean => reader.acceptedConnectionPointTypes.includes(type);
        const mustChange = (wanted === 3 || wanted === 4) && !takes(input, this.type);
        const mayChange = mustChange && this.endpoints.every((reader) => takes(reader, TYPES_OF_WIDTH[wanted][0]));
        this.width = mayChange ? wanted : widthOf(this.type);
    }
}

/** `w` pads it to four components. It starts as wide as what feeds the input named `like`, or else as declared. */
export function fitting(
    port: PortDeclaration<Vec>,
    w: number,
    like?: string,
    isDirection: boolean = false,
): PortDeclaration<Vec> {
    const naturalWidth = (owner: Block): number => {
        const feed = like && owner.getInputByName(like)?.connectedPoint;
        return (feed && widthOf(feed.type)) || port.width;
    };
    return {
        ...port,
        w,
        like,
        createPoint: (name, owner) => new FittingOutput(name, owner, () => naturalWidth(owner), isDirection),
    };
}

export const direction = (doc: string, like?: string): PortDeclaration<Vec> => fitting(vec3(doc), 0, like, true);
export const point = (doc: string, like?: string): PortDeclaration<Vec> => fitting(vec3(doc), 1, like);
export const tangent = (doc: string): PortDeclaration<Vec> => fitting(vec4(doc), 1, undefined, true);
