import { DndContext, PointerSensor, useSensor, useSensors } from "@dnd-kit/core";
import { arrayMove, SortableContext, useSortable } from "@dnd-kit/sortable";
import { Checkbox, Dialog, DropdownMenu, Select, Slider, Tabs, Tooltip } from "radix-ui";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import ReactSelect from "react-select";

/** State that the test reads from window.model. */
function useModel(name, initial) {
  const [value, set] = useState(initial);
  window.model[name] = value;
  return [value, set];
}

function Fields() {
  const [name, setName] = useModel("name", "old");
  const [digits, setDigits] = useModel("digits", "");
  const [left, setLeft] = useModel("left", "");
  const [day, setDay] = useModel("day", "");
  const [size, setSize] = useModel("size", "S");
  const [agreed, setAgreed] = useModel("agreed", false);
  return (
    <p>
      <input id="name" value={name} onChange={(e) => setName(e.target.value)} onBlur={() => setLeft(name)} title={left} />
      <input id="digits" value={digits} onChange={(e) => /^\d*$/.test(e.target.value) && setDigits(e.target.value)} />
      <input id="day" type="date" value={day} onChange={(e) => setDay(e.target.value)} />
      <select id="size" value={size} onChange={(e) => setSize(e.target.value)}><option>S</option><option>L</option></select>
      <input id="agreed" type="checkbox" checked={agreed} onChange={(e) => setAgreed(e.target.checked)} />
    </p>
  );
}

function Radix() {
  const [, setCommand] = useModel("command", "");
  const [fruit, setFruit] = useModel("fruit", "apple");
  const [dialog, setDialog] = useModel("dialog", false);
  const [tab, setTab] = useModel("tab", "one");
  const [volume, setVolume] = useModel("volume", [0]);
  const [ticked, setTicked] = useModel("ticked", false);
  const [tip, setTip] = useModel("tip", false);
  return (
    <div>
      <DropdownMenu.Root>
        <DropdownMenu.Trigger id="menu">Actions</DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content>
            {["Rename", "Archive"].map((item) => <DropdownMenu.Item key={item} onSelect={() => setCommand(item)}>{item}</DropdownMenu.Item>)}
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      <Select.Root value={fruit} onValueChange={setFruit}>
        <Select.Trigger id="fruit"><Select.Value /></Select.Trigger>
        <Select.Portal>
          <Select.Content>
            <Select.Viewport>
              {["apple", "pear"].map((item) => <Select.Item key={item} value={item}><Select.ItemText>{item}</Select.ItemText></Select.Item>)}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
      <Dialog.Root open={dialog} onOpenChange={setDialog}>
        <Dialog.Trigger id="edit">Edit</Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Overlay style={{ position: "fixed", inset: 0 }} />
          <Dialog.Content style={{ position: "fixed", top: 99, left: 99 }} aria-describedby={undefined}>
            <Dialog.Title>Profile</Dialog.Title>
            <input onChange={(e) => (window.model.nick = e.target.value)} />
            <Dialog.Close>Done</Dialog.Close>
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
      <Tabs.Root value={tab} onValueChange={setTab}>
        <Tabs.List>{["one", "two", "three"].map((item) => <Tabs.Trigger key={item} value={item}>{item}</Tabs.Trigger>)}</Tabs.List>
      </Tabs.Root>
      <Slider.Root value={volume} onValueChange={setVolume} step={10} style={{ position: "relative", display: "block", width: 200, height: 20 }}>
        <Slider.Thumb id="volume" style={{ display: "block", width: 10, height: 20 }} />
      </Slider.Root>
      <Checkbox.Root id="ticked" checked={ticked} onCheckedChange={setTicked}>Tick</Checkbox.Root>
      <Tooltip.Provider delayDuration={0}>
        <Tooltip.Root open={tip} onOpenChange={setTip}>
          <Tooltip.Trigger id="help">?</Tooltip.Trigger>
          <Tooltip.Content>Helpful</Tooltip.Content>
        </Tooltip.Root>
      </Tooltip.Provider>
    </div>
  );
}

function Colours() {
  const [, setColour] = useModel("colour", "");
  const options = ["Red", "Green", "Blue"].map((label) => ({ label, value: label }));
  return <ReactSelect id="colour" inputId="colour-input" options={options} onChange={({ value }) => setColour(value)} />;
}

function Card({ id }) {
  const { attributes, listeners, setNodeRef, transform } = useSortable({ id });
  const style = { height: 30, transform: transform && `translateY(${transform.y}px)` };
  return <div id={`card-${id}`} ref={setNodeRef} style={style} {...attributes} {...listeners}>{id}</div>;
}

function Cards() {
  const [cards, setCards] = useModel("cards", ["a", "b", "c"]);
  const sensors = useSensors(useSensor(PointerSensor, { activationConstraint: { distance: 8 } }));
  const drop = ({ active, over }) => over && setCards(arrayMove(cards, cards.indexOf(active.id), cards.indexOf(over.id)));
  return (
    <DndContext sensors={sensors} onDragEnd={drop}>
      <SortableContext items={cards}>{cards.map((id) => <Card key={id} id={id} />)}</SortableContext>
    </DndContext>
  );
}

window.model = {};
createRoot(document.getElementById("app")).render(<main id="ready"><Fields /><Radix /><Colours /><Cards /></main>);
