import { mount } from "../shared/mount.js";
import { App } from "./app.js";
import "./styles/shell.css";
import "./styles/page.css";
import "./styles/lists.css";
import "./styles/forms.css";
import "./styles/marks.css";

mount(<App />);
