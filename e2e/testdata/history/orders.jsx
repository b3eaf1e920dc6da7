import { Button, Checkbox, Dialog, DialogTitle, FormControlLabel, MenuItem, TextField } from "@mui/material";
import { useState } from "react";
import { createRoot } from "react-dom/client";

function Orders() {
  const [name, setName] = useState("");
  const [size, setSize] = useState("Small");
  const [isGift, setGift] = useState(false);
  const [order, setOrder] = useState("");
  return (
    <>
      <TextField id="name" label="Name" required value={name} onChange={({ target }) => setName(target.value)} />
      <TextField select label="Size" value={size} onChange={({ target }) => setSize(target.value)}>
        <MenuItem value="Small">Small</MenuItem>
        <MenuItem value="Large">Large</MenuItem>
      </TextField>
      <FormControlLabel label="Gift" control={<Checkbox onChange={({ target }) => setGift(target.checked)} />} />
      <Button id="order" onClick={() => setOrder(`${size} ${isGift ? "gift" : "box"} for ${name}`)}>
        Order
      </Button>
      <Dialog open={!!order}>
        <DialogTitle>{order}</DialogTitle>
      </Dialog>
    </>
  );
}

createRoot(document.getElementById("root")).render(<Orders />);
