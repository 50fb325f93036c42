import { serve } from "../lazyWorker";
import { layOut } from "./layout";

serve(layOut);
