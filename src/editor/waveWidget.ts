import { angleOf, drawWaves, type Wave, type Wind } from "../blocks/vertex/waves.js";
import { WaveSet } from "../blocks/vertex/waveSet.js";
import { button, html, labelled, NumberField, row } from "./dom.js";
import type { Editing, Widget } from "./widget.js";

const DEGREE = Math.PI / 180;

interface Column<K> {
    readonly key: K;
    readonly label: string;
    readonly title: string;
    /** What 1 in the field stands for. */
    readonly unit?: number;
    readonly isOptional?: boolean;
}

const WIND: readonly Column<keyof Wind>[] = [
    { key: "speed", label: "Speed", title: "Wind speed, in metres a second" },
    { key: "direction", label: "Angle", title: "Where the wind blows, in degrees from +x towards +z", unit: DEGREE },
    { key: "size", label: "Size", title: "The longest wavelength", isOptional: true },
    { key: "spread", label: "Spread", title: "How far waves stray from the wind, in degrees each way", unit: DEGREE },
    { key: "count", label: "Count", title: "How many waves" },
    { key: "choppiness", label: "Chop", title: "0 for round crests, 1 for cusps" },
    { key: "seed", label: "Seed", title: "Each number gives another sea" },
];

const WAVE: readonly Column<keyof Wave>[] = [
    { key: "direction", label: "Angle", title: "Where it travels, in degrees from +x towards +z", unit: DEGREE },
    { key: "wavelength", label: "Length", title: "Wavelength" },
    { key: "amplitude", label: "Amp", title: "Amplitude: half the height from trough to crest" },
    { key: "steepness", label: "Steep", title: "Steepness: 0 gives a sine wave", isOptional: true },
    { key: "phase", label: "Phase", title: "Phase, in degrees", unit: DEGREE, isOptional: true },
    { key: "angularFrequency", label: "ω", title: "Angular frequency, in radians a second", isOptional: true },
];

function fieldOf<K>(
    { title, unit = 1, isOptional }: Column<K>,
    read: () => Wave["direction"] | undefined,
    write: (value?: number) => void,
): NumberField {
    const shown = (): number | undefined => (read() === undefined ? undefined : angleOf(read()!) / unit);
    return new NumberField(title, shown, (value) => write(value * unit), isOptional ? write : undefined);
}

/** A wave set keeps its waves and not the wind that drew them, so the wind applies only when it is asked to. */
function windForm(editing: Editing<WaveSet>): HTMLElement {
    const wind = (editing.memory.wind ??= {
        speed: 6,
        direction: 0,
        spread: 0.9,
        count: 16,
        choppiness: 0.85,
        seed: 1,
    }) as Wind;
    const fields = WIND.map((column) => {
        const write = (value?: number): unknown => (wind[column.key] = value);
        return labelled(column.label, fieldOf(column, () => wind[column.key], write).element);
    });
    const draw = button("Draw from wind", "Replace every wave with ones that this wind raises", () =>
        editing.commit(() => (editing.value.waves = drawWaves(wind))),
    );
    return html("div", { class: "wind" }, ...fields, draw);
}

export function waveWidget(editing: Editing<WaveSet>): Widget {
    const setWaves = (change: (waves: Wave[]) => Wave[]): boolean =>
        editing.commit(() => (editing.value.waves = change(editing.value.waves)));
    const list = html("div", { class: "waves" });
    // The editor would zoom.
    list.onwheel = (event) => event.stopPropagation();
    let fields: NumberField[][] = [];

    function fillList(): void {
        fields = editing.value.waves.map((_, i) =>
            WAVE.map((column) => {
                const write = (value?: number): boolean =>
                    setWaves((waves) => waves.with(i, { ...waves[i], [column.key]: value }));
                return fieldOf(column, () => editing.value.waves[i][column.key], write);
            }),
        );
        const remover = (i: number): HTMLElement =>
            button("×", "Remove this wave", () => setWaves((waves) => waves.toSpliced(i, 1)));
        list.replaceChildren(
            ...[...WAVE, { label: "", title: "" }].map(({ label, title }) => html("span", { title }, label)),
            ...fields.flatMap((line, i) => [...line.map(({ element }) => element), remover(i)]),
        );
    }

    const add = button("Add a wave", "Add a wave", () => {
        setWaves((waves) => [...waves, { direction: 0, wavelength: 2, amplitude: 0.03 }]);
        list.scrollTop = list.scrollHeight;
    });
    const timeScale = new NumberField(
        "Clock seconds for each real second",
        () => editing.value.timeScale,
        (value) =>
            editing.commit(
                () =>
                    (editing.value.timeScale = WaveSet.Parse({
                        ...editing.value.toJSON(),
                        timeScale: value,
                    }).timeScale),
            ),
    );
    return {
        elements: [windForm(editing), list, row(labelled("Tempo", timeScale.element), add)],
        show(): void {
            // Fields that are made anew would lose the focus.
            if (fields.length !== editing.value.waves.length) fillList();
            for (const field of [...fields.flat(), timeScale]) field.show();
        },
    };
}
