import "@shoelace-style/shoelace/dist/components/button/button.js";
import "@shoelace-style/shoelace/dist/components/checkbox/checkbox.js";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/switch/switch.js";
import "@shoelace-style/shoelace/dist/components/details/details.js";
import { Accordion, Checkbox, Slider, Tabs } from "radix-ui";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import Select from "react-select";

const fruits = ["Apple", "Pear"].map((label) => ({ label, value: label }));

const app = (
  <>
    <Tabs.Root defaultValue="a">
      <Tabs.List aria-label="Settings">
        <Tabs.Trigger value="a">Account</Tabs.Trigger>
        <Tabs.Trigger value="b">Billing</Tabs.Trigger>
      </Tabs.List>
      <Tabs.Content value="a">Your account</Tabs.Content>
      <Tabs.Content value="b">Your invoices</Tabs.Content>
    </Tabs.Root>
    <Accordion.Root type="single">
      <Accordion.Item value="a">
        <Accordion.Header>
          <Accordion.Trigger>Shipping</Accordion.Trigger>
        </Accordion.Header>
        <Accordion.Content>Two days</Accordion.Content>
      </Accordion.Item>
    </Accordion.Root>
    <form>
      <Checkbox.Root id="terms" defaultChecked />
      <label htmlFor="terms">Accept terms</label>
      <Slider.Root defaultValue={[30]}>
        <Slider.Thumb aria-label="Volume">o</Slider.Thumb>
      </Slider.Root>
    </form>
    <Select aria-label="Fruit" options={fruits} defaultValue={fruits[1]} defaultMenuIsOpen />
    <sl-input label="Nickname" value="Ada" />
    <sl-checkbox checked>Remember me</sl-checkbox>
    <sl-switch>Alerts</sl-switch>
    <sl-button>Send</sl-button>
    <sl-details summary="More">Folded away</sl-details>
  </>
);
flushSync(() => createRoot(document.getElementById("app")).render(app));
