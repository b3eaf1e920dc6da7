import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DateField } from "@mui/x-date-pickers/DateField";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import { unstable_OneTimePasswordField as Code } from "radix-ui";
import { createRoot } from "react-dom/client";

window.model = {};

createRoot(document.getElementById("app")).render(
  <main id="ready">
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <div id="due"><DateField label="Due" onChange={(day) => (model.due = day?.format("YYYY-MM-DD"))} /></div>
    </LocalizationProvider>
    <Code.Root id="boxes" onValueChange={(code) => (model.code = code)}>
      {[0, 1, 2, 3].map((index) => <Code.Input key={index} id={`box${index}`} />)}
    </Code.Root>
  </main>,
);
