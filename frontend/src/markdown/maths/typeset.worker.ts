import { serve } from "../lazyWorker";
import { typeset } from "./typeset";

serve(typeset);
