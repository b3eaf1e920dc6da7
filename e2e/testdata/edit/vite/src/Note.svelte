<p>Svelte 0</p>
