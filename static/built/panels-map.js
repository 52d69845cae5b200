import{ka as o,la as r,ma as m,na as p}from"./start.js";import"./main.js";export{o as fits,p as mount,m as spansOf,r as underlay};
