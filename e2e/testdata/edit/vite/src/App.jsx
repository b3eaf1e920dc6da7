import { label } from "./label.js";

export default function App() {
  const text = "React 0";
  return (
    <button type="button" className="pay">
      {text} {label}
    </button>
  );
}
