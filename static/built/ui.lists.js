var n=(e,i)=>e.slice(0,i).join(", ")+(e.length>i?", …":"");export{n as a};
