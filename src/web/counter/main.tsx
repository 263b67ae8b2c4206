import { mount } from "../shared/mount.js";

mount(
  <main>
    <h1>Regulars</h1>
  </main>,
);
