import{la as o,ma as r,na as m,oa as p}from"./start.js";import"./main.js";export{o as fits,p as mount,m as spansOf,r as underlay};
