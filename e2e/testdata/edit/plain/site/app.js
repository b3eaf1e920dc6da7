document.querySelector("p").textContent = "Total 0";
