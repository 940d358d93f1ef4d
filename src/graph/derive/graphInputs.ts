/** The values that a graph's expression starts from. */
import type { Color3, Color4 } from "@babylonjs/core/Maths/math.color.pure.js";
import type { Vec } from "../../shader/maths.js";
import { annotated, type Node, type Range } from "../../shader/node.js";
import { ANY } from "../../shader/primitives.js";
import { type InputBlock, type Port, SystemValue, widthOf } from "../../babylon/types.js";
import type { Build } from "../emit/build.js";
import { fromVertex, meshAttribute } from "../emit/meshValues.js";
import { restAttributeOf } from "../query/space.js";
import type { Stage } from "../emit/stage.js";

/** One component of a mesh attribute: what derivatives are taken by. */
export interface Variable {
    readonly attribute: string;
    readonly component: number;
}

const VARYING_ATTRIBUTE = /^(position|normal|tangent|color|uv[2-6]?)$/;

/** What the variables of a build stand for, and the ranges of whatever mesh is being measured. */
export class GraphInputs {
    readonly variables = new Map<Node, Variable>();
    rangeOfAttribute: (variable: Variable) => Range = () => ANY;
    rangeOfAxis: () => Range = () => ANY;

    static of(build: Build): GraphInputs {
        return build.once(GraphInputs, () => new GraphInputs());
    }

    forgetMesh(): void {
        this.rangeOfAttribute = (): Range => ANY;
        this.rangeOfAxis = (): Range => ANY;
    }

    /** Marks values as a mesh attribute. */
    asVariables(attribute: string, values: Vec): Vec {
        return values.map((value, component) => {
            const variable = { attribute, component };
            const node = annotated(value, { isVariable: true, range: () => this.rangeOfAttribute(variable) });
            this.variables.set(node, variable);
            return node;
        });
    }
}

/** An input's numbers as they reach the shader. */
function numbersOf(input: InputBlock, build: Build): ArrayLike<number> {
    let value = (input.valueCallback?.() ?? input.value) as number | Color3 | Color4;
    if (typeof value === "number") return [value];
    const isExact = build.scene.getEngine().useExactSrgbConversions;
    if (input.convertToGammaSpace && "r" in value) value = value.toGammaSpace(isExact);
    if (input.convertToLinearSpace && "r" in value) value = value.toLinearSpace(isExact);
    return value.asArray();
}

function rangeOfUniform(input: InputBlock, build: Build, component: number): Range {
    if (input.isSystemValue || input.animationType) return ANY;
    const value = numbersOf(input, build)[component];
    return [value, value];
}

/** An attribute that no block of the graph may read, as variables. */
export function unwiredAttribute(name: string, stage: Stage): Vec {
    return stage.build.once(`variables of ${name} in ${stage.state.target}`, () =>
        GraphInputs.of(stage.build).asVariables(name, fromVertex(stage, meshAttribute(stage, name))),
    );
}

/** The value of an output that is read as Babylon's vertex shader has it. */
export function vertexValueOf(output: Port, stage: Stage): Vec {
    const values = stage.build.once(`given in ${stage.state.target}`, () => new Map<Port, Vec>());
    if (!values.has(output)) values.set(output, read(output, stage));
    return values.get(output)!;
}

function read(output: Port, stage: Stage): Vec {
    const { build } = stage;
    const given = GraphInputs.of(build);
    const input = output.ownerBlock.isInput ? (output.ownerBlock as InputBlock) : undefined;
    const attribute = restAttributeOf(output);
    if (attribute && VARYING_ATTRIBUTE.test(attribute)) {
        return input
            ? unwiredAttribute(attribute, stage)
            : given.asVariables(attribute, fromVertex(stage, stage.read(output)));
    }
    if (input?.isConstant && input.isUniform && !input.isSystemValue) return Array.from(numbersOf(input, build));

    // A mesh's matrix is known to the bounds by its largest scale alone, so that they hold while it moves and turns.
    const isMeshMatrix = (!input || input.systemValue === SystemValue.World) && widthOf(output.type) === 16;
    const rangeOf = (i: number): Range =>
        isMeshMatrix ? (i < 12 ? given.rangeOfAxis() : ANY) : input?.isUniform ? rangeOfUniform(input, build, i) : ANY;
    const values = stage.read(output, rangeOf);
    return input?.isUniform ? values : fromVertex(stage, values);
}
